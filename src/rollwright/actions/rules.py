"""The campaign's rules."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Annotated

from rollwright.actions.action import ANY_LINK, GM, PLAYERS, Action, Query
from rollwright.actions.actor import Actor
from rollwright.arguments import About, LocalOnly, Result
from rollwright.campaign.log.facts import RulesAdopted
from rollwright.campaign.play.adoption import RulesPreview, adopt, fingerprint, preview
from rollwright.campaign.play.party import TextFile
from rollwright.campaign.state import State
from rollwright.errors import NotAllowedError
from rollwright.files.writing import file_name
from rollwright.rules.rulesets.loading import (
    HOUSE_RULES,
    AnyRules,
    amended,
    as_ruleset,
    is_built_in,
    parse_ruleset,
    ruleset_text,
)
from rollwright.rules.rulesets.ruleset import Ruleset
from rollwright.values.names import one_line


class ShowRules(Query[Ruleset], frozen=True):
    """Show the campaign's rules."""

    open_to = ANY_LINK

    def run(self, state: State, actor: Actor) -> Ruleset:
        return state.rules


class AdoptRules(Action[RulesAdopted], frozen=True):
    """Make the campaign play by changed rules.

    It is refused, with every reason, if a sheet, effect or project would become illegal.
    """

    rules: Annotated[AnyRules, LocalOnly("The new rules.", "RULES")]
    sheets: Annotated[Iterable[str | PathLike[str]], LocalOnly("A corrected sheet.", "FILE")] = ()
    dry_run: Annotated[bool, About("Only say whether it would work.")] = False

    def run(self, state: State, actor: Actor) -> RulesAdopted:
        with state.trial(self.dry_run):
            return adopt(state, as_ruleset(self.rules), self.sheets)


class _Changing(Action[Result], frozen=True):
    open_to = GM
    changes: Annotated[
        str | Mapping[str, object] | None,
        About("Keys of a ruleset file, as TOML or a mapping, to lay over the campaign's rules."),
    ] = None
    text: Annotated[str | None, About("Or else a whole ruleset file, to take their place.")] = None
    file: Annotated[str, About("What that file is called.")] = f"{HOUSE_RULES}.toml"
    only_new: Annotated[bool, About("Refuse changes to anything that the rules have.")] = False

    def rules(self, state: State) -> Ruleset:
        if self.text is not None and self.changes is None:
            return parse_ruleset(self.text, one_line(self.file, "A file's name"))
        if self.changes and self.text is None:
            return amended(state.rules, self.changes, only_new=self.only_new)
        raise NotAllowedError("Give either some changes or a whole file.")


class ChangeRules(_Changing[RulesAdopted], frozen=True):
    """Change the campaign's rules, unless a sheet, effect or project would become illegal."""

    seen: Annotated[str | None, About("Refuse unless the rules are as a preview saw them.")] = None

    def run(self, state: State, actor: Actor) -> RulesAdopted:
        if self.seen not in (None, fingerprint(state)):
            raise NotAllowedError("The rules have changed meanwhile. Review your change again.")
        return adopt(state, self.rules(state), ())


class PreviewRules(_Changing[RulesPreview], frozen=True):
    """See what a change would do to the rules, and to each character."""

    def run(self, state: State, actor: Actor) -> RulesPreview:
        return preview(state, self.rules(state))


class ShowRulesFile(Query[TextFile], frozen=True):
    """See the campaign's rules as a file of house rules."""

    open_to = PLAYERS

    def run(self, state: State, actor: Actor) -> TextFile:
        rules = state.rules
        name = HOUSE_RULES if is_built_in(rules) else rules.name
        return TextFile(file_name(name), ruleset_text(rules))
