"""`/me/holiday`."""

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import IntegerField

from accounts.authentication import current_user
from games.matches import holidays
from games.matches.api.answers import Answer
from games.matches.api.presenters import Json, present_holiday
from games.matches.problems import NO_HOLIDAY_LEFT, ON_HOLIDAY
from project.api.fields import Integer, NoBody, StrictSerializer, Time, parsed
from project.api.schema import problems
from project.api.views import Endpoint


class NewHolidaySerializer(StrictSerializer):
    days = Integer(
        min_value=1,
        max_value=holidays.DAYS_A_YEAR,
        required=False,
        help_text="By default, all that are left.",
    )


class HolidaySerializer(Answer):
    started_at = Time()
    ends_at = Time()
    days = IntegerField(help_text="Taken from the bank.")


class HolidayBankSerializer(Answer):
    year = IntegerField(help_text="In UTC. The bank is refilled as each year begins.")
    days_a_year = IntegerField()
    days_left = IntegerField(help_text="Not counting those that the running holiday has taken.")
    current = HolidaySerializer(allow_null=True, help_text="Null unless you are on holiday.")


@extend_schema(tags=["holidays"])
class MyHoliday(Endpoint):
    @extend_schema(
        operation_id="get_holiday", summary="See your holiday bank", responses=HolidayBankSerializer
    )
    def get(self, request: Request) -> Response:
        """The days that you have left, and the holiday that is running."""
        return Response(_present(holidays.bank_of(current_user(request))))

    @extend_schema(
        operation_id="start_holiday",
        summary="Start a holiday",
        request=NewHolidaySerializer,
        responses={201: HolidayBankSerializer, **problems(ON_HOLIDAY, NO_HOLIDAY_LEFT)},
    )
    def post(self, request: Request) -> Response:
        """Your clocks of a day or more stand still, in every match that allows holidays."""
        body = parsed(NewHolidaySerializer, request)
        bank = holidays.start_holiday(user=current_user(request), days=body.get("days"))
        return Response(_present(bank), status=status.HTTP_201_CREATED)

    @extend_schema(
        operation_id="end_holiday",
        summary="End your holiday",
        request=None,
        responses={200: HolidayBankSerializer},
    )
    def delete(self, request: Request) -> Response:
        """Your clocks run on, and the days not yet begun go back to the bank. Safe to repeat."""
        parsed(NoBody, request)
        return Response(_present(holidays.end_holiday(user=current_user(request))))


def _present(bank: holidays.Bank) -> Json:
    return {
        "year": bank.year,
        "days_a_year": holidays.DAYS_A_YEAR,
        "days_left": bank.days_left,
        "current": bank.current and present_holiday(bank.current),
    }
