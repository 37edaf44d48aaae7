"""Finds what a changed sheet or changed rules would break."""

from collections.abc import Iterator, Sequence

from rollwright.campaign.play.effects import tried_on
from rollwright.campaign.play.requests import odds_of_answer
from rollwright.campaign.play.work import plan_turn
from rollwright.campaign.state import Character, State
from rollwright.errors import NotAllowedError, RollwrightError, problems_of
from rollwright.rules.checks.attempt import Circumstances
from rollwright.rules.checks.ratings import ratings, try_features
from rollwright.rules.projects.project import Project


def sheet_problems(state: State, character: Character, projects: Sequence[Project]) -> list[str]:
    try:
        ratings(state.sheet(character))
        try_features(state.sheet(character))
    except RollwrightError as error:
        return [f"{character.name}'s sheet, {reason}" for reason in problems_of(error)]
    return [*_dependants_problems(state, character, projects)]


def refuse_if_relied_on(state: State, character: Character, projects: Sequence[Project]) -> None:
    """A sheet cannot lose what one of the character's effects, projects or requests names."""
    if problems := " ".join(_dependants_problems(state, character, projects)):
        raise NotAllowedError(
            f"{character.name}'s sheet cannot be changed so. {problems} Change or end that first."
        )


def _dependants_problems(
    state: State, character: Character, projects: Sequence[Project]
) -> Iterator[str]:
    sheet = state.sheet(character)
    for effect in state.effects_on(character.name):
        try:
            tried_on(sheet, effect, [])
        except RollwrightError as error:
            yield f"The effect {effect.name} would stop working. {error.cause}"
    for project in projects:
        try:
            if project.is_owed_work_by(character.name):
                plan_turn(state, project, character.name)
        except RollwrightError as error:
            yield f"The project {project.name}, {error.cause}"
    for request in state.requests.all():
        try:
            if character.name in request.waiting:
                odds_of_answer(state, request, character.name, Circumstances())
        except RollwrightError as error:
            yield f"Request {request.number}, {error.cause}"
