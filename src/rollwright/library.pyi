# The public names of the package.

from .actions.campaign import Campaign as Campaign
from .actions.links import Identity as Identity
from .actions.purses import Purses as Purses
from .actions.seat import (
    Effects as Effects,
    Links as Links,
    Npcs as Npcs,
    Party as Party,
    Projects as Projects,
    Requests as Requests,
    Seat as Seat,
)
from .actions.settings import Heading as Heading
from .actions.suggestions import Suggestions as Suggestions
from .campaign.links import Link as Link, LinkList as LinkList, Renewals as Renewals
from .campaign.log.facts import (
    Amended as Amended,
    CheckMade as CheckMade,
    ContestHeld as ContestHeld,
    DowntimeTaken as DowntimeTaken,
    EffectChanged as EffectChanged,
    Facts as Facts,
    Gave as Gave,
    GroupCheckMade as GroupCheckMade,
    Joined as Joined,
    Left as Left,
    Noted as Noted,
    NpcChanged as NpcChanged,
    Paid as Paid,
    PermissionsSet as PermissionsSet,
    ProjectChanged as ProjectChanged,
    Queued as Queued,
    Redone as Redone,
    RequestClosed as RequestClosed,
    Requested as Requested,
    Rolled as Rolled,
    RulesAdopted as RulesAdopted,
    Settled as Settled,
    SheetChanged as SheetChanged,
    Stop as Stop,
    TimeDiscarded as TimeDiscarded,
    Told as Told,
    Undone as Undone,
    Worked as Worked,
)
from .campaign.log.reading import Entry as Entry, Page as Page
from .campaign.log.undoing import (
    RedoableEntries as RedoableEntries,
    RedoneEntries as RedoneEntries,
    UndoableEntries as UndoableEntries,
    UndoneEntries as UndoneEntries,
)
from .campaign.permissions import Permissions as Permissions
from .campaign.play.adoption import RulesPreview as RulesPreview
from .campaign.play.arrivals import Arrivals as Arrivals
from .campaign.play.calendar import (
    Calendar as Calendar,
    DowntimeOdds as DowntimeOdds,
    Finish as Finish,
    ProjectChance as ProjectChance,
)
from .campaign.play.downtime import Downtime as Downtime
from .campaign.play.effects import HeldEffects as HeldEffects
from .campaign.play.money import Movement as Movement, PurseLedger as PurseLedger
from .campaign.play.npcs import NpcList as NpcList
from .campaign.play.outlook import ProjectView as ProjectView
from .campaign.play.party import (
    Grid as Grid,
    Member as Member,
    MemberList as MemberList,
    TextFile as TextFile,
)
from .campaign.play.projects import Holdup as Holdup
from .campaign.play.rolls import Stalemates as Stalemates
from .campaign.play.second_chances import (
    SecondChance as SecondChance,
    SecondChances as SecondChances,
)
from .campaign.replies import Reply as Reply
from .dice.distribution import Distribution as Distribution, Outcome as Outcome
from .dice.odds import odds as odds
from .dice.rolling import Roll as Roll, Rolls as Rolls, roll as roll, roll_many as roll_many
from .dice.throws import Die as Die
from .errors import (
    AmbiguousNameError as AmbiguousNameError,
    ArgumentError as ArgumentError,
    CampaignError as CampaignError,
    EndlessError as EndlessError,
    FacesError as FacesError,
    FileError as FileError,
    ForbiddenError as ForbiddenError,
    LimitError as LimitError,
    NotAllowedError as NotAllowedError,
    NotationError as NotationError,
    RollwrightError as RollwrightError,
    UnknownNameError as UnknownNameError,
)
from .files.contents import FileContents as FileContents
from .present.charts.image_file import plot as plot
from .present.formats.comparison_files import write_comparison as write_comparison
from .present.formats.log_exports import write_csv as write_csv, write_markdown as write_markdown
from .present.views import describe as describe, to_html as to_html, to_json as to_json
from .remedies import Audience as Audience, Control as Control, Remedy as Remedy
from .rules.checks.attempt import Attempt as Attempt
from .rules.checks.check import (
    Check as Check,
    CheckOdds as CheckOdds,
    RatingTerm as RatingTerm,
    check as check,
    check_odds as check_odds,
)
from .rules.checks.contest import (
    Contest as Contest,
    ContestOdds as ContestOdds,
    contest as contest,
    contest_odds as contest_odds,
)
from .rules.checks.group import (
    GroupCheck as GroupCheck,
    GroupOdds as GroupOdds,
    Tally as Tally,
    check_many as check_many,
)
from .rules.checks.pairing import Chances as Chances
from .rules.checks.ratings import Rating as Rating, Ratings as Ratings, ratings as ratings
from .rules.checks.request import Answer as Answer, Request as Request, RequestList as RequestList
from .rules.checks.terms import Term as Term
from .rules.editing.builder import Builder as Builder
from .rules.editing.changes import (
    Grant as Grant,
    LevelDown as LevelDown,
    LevelUp as LevelUp,
    Revise as Revise,
    Spend as Spend,
)
from .rules.editing.differences import (
    Difference as Difference,
    SheetChange as SheetChange,
    SheetChanges as SheetChanges,
)
from .rules.editing.questions import Choice as Choice, Option as Option, Question as Question
from .rules.editing.sheet_files import edit_sheet as edit_sheet
from .rules.effects import Effect as Effect
from .rules.importing.findings import Refused as Refused
from .rules.importing.imported import Imported as Imported, Imports as Imports
from .rules.importing.roster_writing import empty_roster as empty_roster
from .rules.importing.sheet_files import import_sheets as import_sheets
from .rules.judging.target import DegreeChance as DegreeChance, Target as Target
from .rules.odds_table import OddsTable as OddsTable
from .rules.projects.advice import Advice as Advice, Candidate as Candidate, Saving as Saving
from .rules.projects.forecast import Forecast as Forecast, Spread as Spread, forecast as forecast
from .rules.projects.pricing import Price as Price, RuleOfThumb as RuleOfThumb, price as price
from .rules.projects.project import (
    Project as Project,
    ProjectList as ProjectList,
    Step as Step,
    Worker as Worker,
)
from .rules.projects.stages import Stage as Stage
from .rules.projects.terms import Terms as Terms
from .rules.rulesets.loading import list_rulesets as list_rulesets, load_ruleset as load_ruleset
from .rules.rulesets.ruleset import (
    Catalogue as Catalogue,
    Ruleset as Ruleset,
    Rulesets as Rulesets,
    Skill as Skill,
)
from .rules.rulesets.starter import new_ruleset as new_ruleset
from .rules.schemas import ruleset_schema as ruleset_schema, sheet_schema as sheet_schema
from .rules.sheets.loading import load_sheet as load_sheet, parse_sheet as parse_sheet
from .rules.sheets.sheet import (
    Budget as Budget,
    Share as Share,
    Sheet as Sheet,
    Training as Training,
)
from .rules.studies.comparison import Comparison as Comparison, Study as Study, compare as compare
from .rules.studies.questions import Row as Row
from .rules.studies.ranks import typical as typical
from .rules.studies.series import Series as Series
