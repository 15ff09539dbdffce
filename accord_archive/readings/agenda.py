"""The members, items and options of a vote, by the names that its documents use."""

from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Item
from accord_archive.model.events.voting import Ballot, Resolution, Tally, Vote
from accord_archive.model.run import Run
from accord_archive.model.stances import Stance, stance_of
from accord_archive.readings.names import Names
from accord_archive.text.homes import without_home


def _written(name: Text | None) -> str:
    """Returns a name with home folders removed, as it is in the parsed documents and the sealed run."""
    return without_home(shown(name))


class Agenda:
    """An index of a run's member names, its option names, and the item that each voting event is on."""

    def __init__(self, run: Run) -> None:
        actors = [actor for actor in run.header.actors if actor.role != "facilitator"]
        self.members = Names((_written(n), a.id) for a in actors for n in (a.id, a.name, *a.aliases))
        self.any_option = Names()
        self._options: dict[str, Names] = {}
        self._stances: dict[tuple[str, str], Stance | None] = {}
        self._items: dict[str, str] = {}
        item = "1"
        for event in run.events:
            if isinstance(event, Item | Ballot | Resolution):
                item = self._items[event.id] = event.item or item
            elif isinstance(event, Vote | Tally):
                self._items[event.id] = self._items.get(event.ballot or "") or vars(event).get("item") or item
            for option in event.options if isinstance(event, Item) else ():
                self._add(item, option.id, *map(_written, filter(None, (option.label, *option.aliases))))
                self._stances[item, option.id] = option.stance
        for vote in run.of(Vote):
            if vote.option and vote.option not in self.options_of(vote):
                self._add(self.item_of(vote), vote.option)

    def _add(self, item: str, option: str, *labels: str) -> None:
        self._options.setdefault(item, Names()).add_option(option, *labels)
        if labels or option not in self.any_option:
            self.any_option.add_option(option, *labels)

    def item_of(self, event: Event) -> str:
        return self._items[event.id]

    def options_of(self, event: Event) -> Names:
        """Returns the options of the item that a ballot, a vote, a tally or a resolution is on."""
        return self._options.get(self.item_of(event)) or Names()

    def are_on_one_side(self, item: str, *options: str) -> bool:
        stances = [self._stances.get((item, option)) or stance_of(option) for option in options]
        return all(stances) and len({stance == "against" for stance in stances}) == 1
