"""`calendar` and `plan`."""

from rollwright.actions.planning import PlanJob, ShowCalendar
from rollwright.cli.from_actions import command_for

calendar_command = command_for(ShowCalendar, "calendar", "calendar")
plan_command = command_for(
    PlanJob, "plan", "plan --template plate-armor", "plan --check athletics --total 100 --cost 10gp"
)
