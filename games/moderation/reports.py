"""Working through players' reports of chat lines."""

from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now

from accounts.models import Role, User
from accounts.staff.access import check_role
from games.lobby.models import ChatLine, Report, ReportStatus
from games.moderation.acts import acting
from games.moderation.interests import check_may_judge, check_no_interest
from project.api.problems import NOT_FOUND, WRONG_STATUS, Problem

_REPORTS = Report.objects.select_related("author", "reporter")


def list_reports(
    *, actor: User, status: str = ReportStatus.OPEN, author: UUID | None = None
) -> QuerySet[Report]:
    """Oldest first. Less those about the actor, who must not learn who reported them."""
    check_role(actor, Role.VIEWER)
    reports = _REPORTS.filter(status=status).exclude(author=actor).order_by("created_at", "id")
    return reports.filter(author=author) if author else reports


def uphold_report(*, actor: User, report_id: UUID, reason: str) -> Report:
    """Take the line out of the chat. Any penalty for its author is a separate action."""
    return _close(actor, "uphold_report", report_id, ReportStatus.UPHELD, reason)


def dismiss_report(*, actor: User, report_id: UUID, reason: str) -> Report:
    return _close(actor, "dismiss_report", report_id, ReportStatus.DISMISSED, reason)


def _close(actor: User, action: str, report_id: UUID, verdict: ReportStatus, reason: str) -> Report:
    """The verdict is on the line, so it closes every open report of that line."""
    with acting(actor, Role.MODERATOR, action, ("report", report_id), reason) as details:
        report = _REPORTS.filter(id=report_id).first()
        if report is None:
            raise Problem(NOT_FOUND, "There is no such report.")
        check_no_interest(actor, report.match)
        check_may_judge(actor, report.author)
        line = {"match": str(report.match_id), "seq": report.seq}
        alike = Report.objects.filter(status=ReportStatus.OPEN, author=report.author, **line)
        ids = [each.id for each in alike.order_by("id").select_for_update(no_key=True)]
        if report.id not in ids:
            raise Problem(WRONG_STATUS, "This report is already closed.")
        Report.objects.filter(id__in=ids).update(status=verdict, closed_at=Now())
        if verdict == ReportStatus.UPHELD:
            ChatLine.objects.filter(**line).delete()
        details.update(line, author=str(report.author_id), reports=len(ids))
    return _REPORTS.get(id=report_id)
