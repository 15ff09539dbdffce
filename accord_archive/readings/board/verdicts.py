"""Each stance is its word's, and the outcome is the one that is claimed."""

from accord_archive.model.base import shown
from accord_archive.model.events.common import Claim, Item, Option, Read
from accord_archive.model.events.drafting import Draft
from accord_archive.model.events.voting import Resolution, Vote
from accord_archive.model.stances import Stance, stance_of
from accord_archive.readings.board.words import outcomes_in, side
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import FAILED, claims, stems
from accord_archive.readings.voting.agenda import Agenda
from accord_archive.readings.voting.resolutions import check_resolution

_MADE_UP = stems(
    "auto_?generat default on_(?:\\w+_){0,2}behalf assum presum (?:counted|entered|recorded|treated)_as"
)
_UNRESOLVED = stems(
    "unresolved undecided deadlock escalat defer inquorate no_(?:decision|quorum|consensus) not_reached"
)


def _of_its_word(option: Option) -> Stance | None:
    return stance_of(option.id) or stance_of(shown(option.label))


def stances(examination: Examination, item: str | None) -> dict[str, Stance]:
    options = (option for each in examination.run.of(Item) if each.item == item for option in each.options)
    return {option.id: stance for option in options if (stance := option.stance or _of_its_word(option))}


def _check_stances(examination: Examination, item: Item) -> None:
    cited = examination.spans(item)[0]
    for option in item.options:
        own = [
            _of_its_word(option),
            stance_of(shown(option.label)),
            *(stance_of(shown(a)) for a in option.aliases),
        ]
        given = option.stance or own[0]
        if other := next((each for each in own if each and side(each) != side(given)), None):
            examination.refuse(
                item, f"it gives {option.id} the stance {given or 'none'}, but a word for it is {other}"
            )
        elif given != own[0] and own[0]:
            examination.refuse_differing(item, f"the stance of {option.id}", given, cited, own[0])


def _check_vote(examination: Examination, agenda: Agenda, vote: Vote) -> None:
    item, cited = agenda.item_of(vote), examination.spans(vote)
    options = (option for each in examination.run.of(Item) if each.item == item for option in each.options)
    if any(option.id == vote.option and option.stance and not _of_its_word(option) for option in options):
        examination.interpret(vote)
    own = cited[-1].sentence if len(examination.seats.ids([cited[-1].line.span])) > 1 else cited[-1].line.span
    if vote.made_up:
        examination.interpret(vote, unless=_MADE_UP.search(own.text))
    elif _MADE_UP.search(own.text) and claims(FAILED, own) and vote.text is None:
        examination.doubt("vote", own, f"this may be a vote that was entered on {vote.actor}'s behalf", item)


def _check_outcome(
    examination: Examination, agenda: Agenda, event: Claim | Resolution, given: Stance | None
) -> None:
    cited = examination.spans(event)
    own = stances(examination, agenda.item_of(event))
    named = examination.options.ids(cited, agenda.item_of(event) or "")
    written = outcomes_in(cited)
    if written and len(cited) > 1:  # such as "Conditional approval", and then "not approved as it stands"
        written.update(filter(None, (side(own.get(option)) for option in named)))
    if given and written and side(given) not in written:
        words = {"for": "approved", "against": "rejected"}
        examination.refuse_differing(
            event, "the outcome", words[str(side(given))], cited[-1], words[min(written)]
        )
    elif not given and written == {"for"} and not any(_UNRESOLVED.search(s.sentence.text) for s in cited):
        examination.doubt("claim", cited[-1], "this seems to say that it was approved")
    examination.interpret(event, unless=not given or written == {side(given)})


def examine(examination: Examination, agenda: Agenda) -> None:
    run = examination.run
    for item in run.of(Item):
        _check_stances(examination, item)
    for vote in run.of(Vote):
        _check_vote(examination, agenda, vote)
    for resolution in run.of(Resolution):
        stance = stances(examination, agenda.item_of(resolution)).get(resolution.option or "")
        if stance and resolution.by == "vote":
            _check_outcome(examination, agenda, resolution, stance)
        else:
            is_choice = not stances(examination, agenda.item_of(resolution))
            check_resolution(examination, agenda, resolution, is_choice=is_choice)
    for claim in (each for each in run.of(Claim) if each.outcome != "resolved"):
        sides: dict[str, Stance] = {"approved": "for", "rejected": "against"}
        _check_outcome(examination, agenda, claim, sides.get(claim.outcome))
    for event in (*run.of(Read), *run.of(Draft)):
        examination.interpret(event)
