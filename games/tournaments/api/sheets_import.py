"""Importing entries from a spreadsheet."""

from typing import Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import current_user
from games.tournaments import access, imports
from games.tournaments.api.reading import in_tournaments
from games.tournaments.api.sheets_answers import ImportSerializer
from games.tournaments.claims import claim_url
from games.tournaments.models import Claim
from games.tournaments.problems import TOO_MANY_ENTRIES
from games.tournaments.sheets.people import Person
from project.api.fields import Boolean, StrictSerializer, Text, parsed_query
from project.api.problems import FORBIDDEN, WRONG_STATUS
from project.api.rate_limits import spend
from project.api.schema import problems
from project.api.views import Endpoint
from project.request_body import load_larger_body


class ImportQuery(StrictSerializer):
    dry_run = Boolean(default=False, help_text="Check the file, and import nothing.")
    sheet = Text(
        required=False, max_length=100, help_text="Its title, if several sheets list people."
    )


@in_tournaments
class Import(Endpoint):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        load_larger_body(request._request)  # Here, as an `Idempotency-Key` has it read next.

    @extend_schema(
        operation_id="import_entries",
        summary="Import people from a spreadsheet",
        parameters=[ImportQuery],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses={200: ImportSerializer, **problems(FORBIDDEN, WRONG_STATUS, TOO_MANY_ENTRIES)},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """For hosts. The body is a CSV or xlsx file, sent under any `Content-Type`.

        It has a name column and may have an e-mail column, in up to 10,000 rows and 5 MB. If any
        row is bad, nothing is imported, and `errors` names each one, as in `rows.3.email`.
        No mail is sent and no account is entered: hand each person their `claim_url`.
        """
        host, query = current_user(request), parsed_query(ImportQuery, request)
        tournament = access.hosted_tournament(id, host)
        spend(imports.IMPORTS, host.id)
        upload = imports.read_upload(request.body, sheet=query.get("sheet"))
        roster = upload.roster
        if query["dry_run"]:
            imports.check(tournament, upload)
            entries = [_present(person, None) for person in roster.people]
        else:
            claims = imports.import_people(tournament_id=id, host=host, upload=upload)
            entries = list(map(_present, roster.people, claims))
        return Response(
            {
                "dry_run": query["dry_run"],
                "sheet": roster.sheet,
                "header_row": roster.header_row,
                "ignored_columns": roster.ignored_columns,
                "entries": entries,
            }
        )


def _present(person: Person, claim: Claim | None) -> dict[str, Any]:
    return {
        "row": person.row,
        "name": person.name,
        "email": person.email or None,
        "id": claim and str(claim.entry_id),
        "claim_url": claim and claim_url(claim),
    }
