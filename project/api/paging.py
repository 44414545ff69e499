"""Lists, paged by keyset: rows that come or go between pages never shift the others."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from project.api.fields import PAGING_PARAMETERS, Integer, StrictSerializer, Text, validated
from project.api.problems import invalid

DEFAULT_LIMIT = 50
MAX_LIMIT = 200

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")


class PageQuery(StrictSerializer):
    """The query parameters of every list."""

    limit = Integer(
        min_value=1,
        max_value=None,
        default=DEFAULT_LIMIT,
        help_text=f"How many results to give. More than {MAX_LIMIT} counts as {MAX_LIMIT}.",
    )
    cursor = Text(required=False, help_text="Opaque. Follow `next` rather than setting it.")


@cache
def page_of(item: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """The schema of a page of `item`, for `extend_schema` beside `parameters=[PageQuery]`."""
    return inline_serializer(
        f"{item.__name__.removesuffix('Serializer')}Page",
        {
            "results": item(many=True),
            "next": serializers.URLField(allow_null=True, help_text="Null on the last page."),
        },
    )


def parsed_paging(request: Request) -> dict[str, Any]:
    given = {k: v for k, v in request.query_params.dict().items() if k in PAGING_PARAMETERS}
    return validated(PageQuery(data=given, context={"query": True}))


def page(
    request: Request,
    queryset: QuerySet[Row],
    order: tuple[str, ...],
    render: Callable[[list[Row]], list[Any]],
) -> Response:
    """One page, in one query. `order` names non-null fields that are unique together."""
    query = parsed_paging(request)
    rows, cursor = rows_from(query.get("cursor"), queryset, order, min(query["limit"], MAX_LIMIT))
    return Response({"results": render(rows), "next": cursor and _next_url(request, cursor)})


def rows_from(
    cursor: str | None, queryset: QuerySet[Row], order: tuple[str, ...], limit: int
) -> tuple[list[Row], str | None]:
    """The rows of a page, and the cursor of the next if there is one."""
    # Signed, so that a cursor's values are always of the types that this ordering compares.
    signer = signing.Signer(salt=f"cursor:{queryset.model._meta.label}:{','.join(order)}")
    if cursor is not None:
        queryset = queryset.filter(_after(order, _position(signer, cursor)))
    rows = list(queryset.order_by(*order)[: limit + 1])
    if len(rows) <= limit:
        return rows, None
    position = [str(getattr(rows[limit - 1], term.removeprefix("-"))) for term in order]
    return rows[:limit], signer.sign_object(position)


def page_by_position(
    request: Request, items: Sequence[Item], render: Callable[[Sequence[Item]], list[Any]]
) -> Response:
    """One page of a list that is worked out as a whole, such as a ranking."""
    query, signer = parsed_paging(request), signing.Signer(salt="cursor:position")
    start = int(_position(signer, query["cursor"])[0]) if "cursor" in query else 0
    end = start + min(query["limit"], MAX_LIMIT)
    following = _next_url(request, signer.sign_object([str(end)])) if end < len(items) else None
    return Response({"results": render(items[start:end]), "next": following})


def _next_url(request: Request, cursor: str) -> str:
    return replace_query_param(request.build_absolute_uri(), "cursor", cursor)


def _position(signer: signing.Signer, cursor: str) -> list[str]:
    try:
        return list(signer.unsign_object(cursor))
    except signing.BadSignature:
        raise invalid({"cursor": "This cursor did not come from this list."}) from None


def _after(order: tuple[str, ...], position: list[str]) -> Q:
    field = order[0].removeprefix("-")
    lookup = f"{field}__lt" if order[0].startswith("-") else f"{field}__gt"
    beyond = Q((lookup, position[0]))
    if len(order) == 1:
        return beyond
    # The inclusive bound comes first and alone, so that an index scan can start from it.
    return Q((f"{lookup}e", position[0])) & (beyond | _after(order[1:], position[1:]))
