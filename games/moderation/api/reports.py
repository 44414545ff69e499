"""Reports of chat lines."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import current_user
from accounts.models import Role
from accounts.staff.access import StaffEndpoint
from games.moderation.acts import StaffReasonSerializer
from games.moderation.api.answers import StaffReportSerializer
from games.moderation.api.presenters import present_report
from games.moderation.api.requests import ReportsQuery
from games.moderation.api.shared import page_as_ordered, staff_action, staff_list
from games.moderation.problems import OWN_INTEREST
from games.moderation.reports import dismiss_report, list_reports, uphold_report
from project.api.fields import parsed, parsed_query
from project.api.problems import WRONG_STATUS

_ANSWERS = (StaffReportSerializer, OWN_INTEREST, WRONG_STATUS)


class Reports(StaffEndpoint):
    role = Role.VIEWER

    @staff_list("list_reports", "List reports", StaffReportSerializer, ReportsQuery)
    def get(self, request: Request) -> Response:
        """Oldest first, less those about your own lines."""
        found = list_reports(actor=current_user(request), **parsed_query(ReportsQuery, request))
        return page_as_ordered(request, found, lambda rows: list(map(present_report, rows)))


class Uphold(StaffEndpoint):
    role = Role.MODERATOR

    @staff_action("uphold_report", "Uphold a report", *_ANSWERS)
    def post(self, request: Request, id: UUID) -> Response:
        """Takes the line out of the chat, and closes every open report of it."""
        actor, body = current_user(request), parsed(StaffReasonSerializer, request)
        return Response(present_report(uphold_report(actor=actor, report_id=id, **body)))


class Dismiss(StaffEndpoint):
    role = Role.MODERATOR

    @staff_action("dismiss_report", "Dismiss a report", *_ANSWERS)
    def post(self, request: Request, id: UUID) -> Response:
        """Leaves the line, and closes every open report of it."""
        actor, body = current_user(request), parsed(StaffReasonSerializer, request)
        return Response(present_report(dismiss_report(actor=actor, report_id=id, **body)))
