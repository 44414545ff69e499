"""What the routes under /staff have in common."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.staff.access import StaffEndpoint
from games.moderation.acts import StaffReasonSerializer
from project.api.fields import StrictSerializer
from project.api.paging import PageQuery, page, page_of
from project.api.problems import Code
from project.api.schema import problems

Row = TypeVar("Row", bound=Model)
Handler = TypeVar("Handler", bound=Callable[..., Response])


def staff_read(
    operation_id: str, summary: str, answer: Any, *refusals: Code
) -> Callable[[Handler], Handler]:
    return _documented(operation_id, summary, {200: answer}, refusals)


def staff_list(
    operation_id: str, summary: str, item: Any, query: type[StrictSerializer]
) -> Callable[[Handler], Handler]:
    answers = {200: page_of(item)}
    return _documented(operation_id, summary, answers, (), parameters=[query, PageQuery])


def staff_action(
    operation_id: str,
    summary: str,
    answer: Any,
    *refusals: Code,
    body: type[StrictSerializer] = StaffReasonSerializer,
    **example: object,
) -> Callable[[Handler], Handler]:
    shown = OpenApiExample(summary, {**example, "reason": "Complaint 112"}, request_only=True)
    answers = {200: answer} if answer else {204: None}
    return _documented(operation_id, summary, answers, refusals, request=body, examples=[shown])


def page_as_ordered(
    request: Request, rows: QuerySet[Row], render: Callable[[list[Row]], list[Any]]
) -> Response:
    return page(request, rows, tuple(map(str, rows.query.order_by)), render)


def _documented(
    operation_id: str,
    summary: str,
    answers: dict[int, Any],
    refusals: tuple[Code, ...],
    **more: Any,
) -> Callable[[Handler], Handler]:
    return extend_schema(
        tags=["staff"],
        operation_id=f"staff_{operation_id}",
        summary=summary,
        responses=answers | problems(*StaffEndpoint.refusals, *refusals),
        **more,
    )
