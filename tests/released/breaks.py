"""What in a new OpenAPI document would break a client that was written against an old one."""

from project.api.problems import MEDIA_TYPE as PROBLEM
from tests.released.schema_breaks import Schemas


def breaks(old, new):
    """A line for each. Additions make none."""
    found = []
    for name, scheme in old["components"]["securitySchemes"].items():
        if not _says_all_of(new["components"]["securitySchemes"].get(name, {}), scheme):
            found.append(f"authentication by {name}: changed")
    requests, answers = Schemas(old, new, are_requests=True), Schemas(old, new, are_requests=False)
    for path, methods in old["paths"].items():
        for method, was in methods.items():
            now = new["paths"].get(path, {}).get(method)
            changes = _operation(was, now, requests, answers) if now else ["route: removed"]
            found += [f"{method.upper()} {path} {change}" for change in changes]
    return found


def _says_all_of(now, was):
    return all(now.get(key) == value for key, value in was.items() if key != "description")


def _operation(was, now, requests, answers):
    if was["operationId"] != now["operationId"]:
        yield "operationId: changed"  # Generated clients name their methods after it.
    for offered in _ways_in(was):
        if not any(needed <= offered for needed in _ways_in(now)):
            yield "authentication: newly needed"
    yield from _inputs(_inputs_of(was), _inputs_of(now), requests)
    for status, answer in was["responses"].items():
        if status in now["responses"]:
            yield from _answer(status, answer, now["responses"][status], answers)
        else:
            yield f"{status}: removed"


def _ways_in(operation):
    return [set(way) for way in operation.get("security") or [{}]]


def _inputs_of(operation):
    inputs = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
    return inputs | ({"body": operation["requestBody"]} if "requestBody" in operation else {})


def _inputs(was, now, requests):
    for name, each in now.items():
        if each.get("required") and not was.get(name, {}).get("required"):
            yield f"{name}: newly required"
    for name, each in was.items():
        if name not in now:
            yield f"{name}: removed"
        elif "schema" in each:
            yield from requests.breaks(name, each["schema"], now[name]["schema"])
        else:
            yield from _content(name, each, now[name], requests)


def _answer(status, was, now, answers):
    yield from _content(status, was, now, answers)
    for code in sorted(_codes(was) - _codes(now)):
        yield f"{status} code {code}: removed"
    for name, header in was.get("headers", {}).items():
        where, kept = f"{status} header {name}", now.get("headers", {}).get(name)
        if kept is None:
            yield f"{where}: removed"
        elif header.get("required") and not kept.get("required"):
            yield f"{where}: newly optional"
        else:
            yield from answers.breaks(where, header["schema"], kept["schema"])


def _codes(answer):
    """The document has an example of each, under its name."""
    return set(answer.get("content", {}).get(PROBLEM, {}).get("examples", ()))


def _content(where, was, now, schemas):
    for media_type, content in was.get("content", {}).items():
        if kept := now.get("content", {}).get(media_type):
            yield from schemas.breaks(where, content["schema"], kept["schema"])
        else:
            yield f"{where} as {media_type}: removed"
