"""Words that hint at a kind of fact. They raise doubts, confirm citations, and help the built-in reader.

Each is a list of stems. A stem matches at the start of a word, or anywhere in a script without spaces.
"""

import re
import string
from collections.abc import Sequence

from accord_archive.readings.blocks import Span
from accord_archive.readings.names import EDGE_BEFORE

_INITIAL = re.compile(r"[^\W\d_](?![?*{])(?:[^|()]|\([^()]*\))*$")  # of a word that starts no other way
_MARKS = {"_": r"[\s_-]+", "_?": r"[\s_-]*", "$": r"\b"}


def any_of(words: Sequence[str]) -> str:
    """A pattern for `re.I`. It passes quickly over places where none of the words can start."""
    either, initials = f"(?:{'|'.join(words)})", [_INITIAL.match(word) for word in words]
    if len(words) < 4 or not all(initials):
        return either
    unused = "".join(sorted(set(string.ascii_lowercase) - {word[0].lower() for word in words}))
    return rf"(?-i:(?![\0-@{unused}{unused.upper()}])){either}"


def stems(listed: str) -> re.Pattern[str]:
    """Separated by spaces. In a stem, _ stands for a space or a hyphen, and $ for a word's end."""
    each = [re.sub(r"_\??|\$", lambda mark: _MARKS[mark[0]], stem) for stem in listed.split()]
    unspaced = [stem for stem in each if stem[0] >= "\u3040"]
    spaced = any_of([stem for stem in each if stem not in unspaced])
    others = [rf"(?-i:(?![\0-\x7f]))(?:{'|'.join(unspaced)})"] if unspaced else []
    return re.compile("|".join([rf"(?<![^\W_]){spaced}", *others]), re.I)


VOTE = stems(
    "vot[aeioé] ballot runoff run_off rerun re_run choice$ chose choos pick selection$ stimm abstimm "
    "stichwahl wähl scrutin stem$ stemm głos голос 票 表决 表決 採決 选择 選択 투표"
)
TALLY = stems(
    "tally tallies tallied count$ counted$ totals?$ score$ result carried$ passed$ recuento conteo "
    "resultado contagem apuração conteggio décompte résultat ergebnis auszählung uitslag wynik итог подсч "
    "计票 集計 结果 結果 집계"
)
DECIDED = stems(
    "adopt approv resol carri passe decid decision chose won$ wins$ tie$ tied$ split$ ratif reject aprob "
    "aprov angenommen beschl принят 通过 可決 採択 가결"
)
ADOPTED = stems("adopt(?:s|ed)?$ won$ wins$ winner$ carrie[sd]$ adoptad adopté angenommen принят 採択")
VOTES = stems("votes?$ ballots?$ votos?$ voti$ voix$ stimmen?$ stemmen$ głos голос 票 표")
ABSTAINS = stems("abst[aeiy] astenu enthalt enthält onthoud wstrzym воздерж 弃权 棄権 기권")
FAILED = stems(
    "no_(?:response|answer|reply|vote|report) (?:did|does)_not not_(?:repl|answer|respond) "
    "timed?_out timeout fail absen unavailab "
    "unreach missing pending await error crash down$ offline outage ausen ausgefallen abwesend отсутств "
    "缺席 超时 欠席"
)
NO_VOTE = stems(
    "non_?voting no_(?:vote|ballot) not_vote without_(?:a_)?vot propos\\w+_only advis observer sin_voto "
    "sans_(?:vote|voix) ohne_stimm beratend sem_voto 无表决权 列席"
)
NO_CONTEXT = stems(
    "(?:insufficient|inadequate|enough|little|lack\\w*|missing|needs?|no|without|more|limited|lost"
    "|can_?not|can.t|unable)\\b"
    "[^.\\n]{1,40}context context[^.\\n]{1,12}(?:insufficient|missing|lacking|needed|lost) "
    "context[eo] kontext (?:insufficient|enough)_information контекст 上下文"
)
ELIMINATED = stems(
    "eliminated$ elimina[dt][aoi]s?$ éliminé eliminiert dropped$ struck$ withdrawn$ discarded$ removed$ "
    "ruled_out off_the_table (?:is|was|were|are)_(?:out|cut)$ descartad écarté gestrichen ausgeschieden "
    "verworfen scartat afgevallen odrzucon исключ выбы снят 淘汰 除外 脱落 排除 탈락 제외"
)
ELIMINATES = stems("eliminat(?:es?|ing|ions?)$")
REINSTATED = stems(
    "reinstat restored$ revived$ readmit back_(?:on|in)_the live_again wieder_zugelassen 恢复 復活"
)
VOTED_AGAIN = stems(
    "run_?off re_?run re_?vot tie_?break (?:second|third|new|another|further)_(?:vote|ballot) "
    "voted_again stichwahl desempate segunda_v second_tour ballottaggio "
    "переголос второй_тур 决选 重新投票 決選 再投票 결선"
)
CHANGED = stems(
    "chang switch moved?$ correct revis amend instead recount wechsel änder cambi corrig 改 変更 訂正"
)
EVERYONE = stems("all$ every each$ both$ tod[oa]s tous toutes alle tutti все 全 所有 모든")
THE_REST = stems("others?$ rest$ remain else$ demás autres übrigen остальн 其余 残り")
RECUSED = stems("recus no_vote_on befangen")
SPECIAL_MAJORITY = stems(
    "two_thirds three_(?:quarters|fourths|fifths) four_fifths [234]/[345]$ \\d\\d_?% super_?majorit "
    "unanimity absolute_majority zwei_?drittel dos_tercios deux_tiers 三分之二"
)
REQUIRES = stems("need requir must$ threshold takes$ braucht erforder requier nécess 需要")
EXCEPT = stems(
    "but$ except save$ other_than apart_from against$ over$ than$ salvo excepto sauf außer кроме 除"
)
PROCEDURE = stems("agenda minutes roster adjourn tagesordnung ordre_du_jour orden_del_día")
INVALID = stems(
    "invalid inválid void$ exclu spoil disqualif not_(?:valid|counted) discount nul[ao]?s?$ anulad "
    "ungültig ongeldig nieważn недейств 无效 無効 무효"
)
UNANIMOUS = stems(
    "un[aáâ]nim with(?:out|_no)_(?:dissent|objection|opposition) "
    "nem\\.?_con all_in_favou?r einstimmig einmütig "
    "eenparig jednogłośn jednomyśln enhällig enstemmig oy_?birliğ единоглас единодуш одноголос 全票 "
    "一致通过 一致同意 一致决定 全会一致 満場一致 全員一致 만장일치"
)
CONSENSUS = stems("consensus consenso konsens консенсус 共识 コンセンサス")
DISSENT = stems(
    "dissent dis+ens disid minorit minorí minderheit objection disagree désaccord sondervotum widerspruch "
    "особое_мнение возраж 异议 異議 反対意見 少数"
)
QUORUM = stems("[qc]u[oóô]rum beschlussfähig kworum кворум 法定人数 定足数 정족수")
USER = stems("user usuario utilisat nutzer owner human requester пользоват 用户 ユーザー")
EARLY = stems("early converg")
DOSSIER = stems("dossier packet pack$ brief expediente досье 卷宗")
NEGATED = stems(
    "no$ not$ never$ none$ nothing$ nobody$ neither$ nor$ non$ near$ nearly$ almost$ short_of "
    "far_from rather_than "
    "lack (?<=n')t$ sin$ ningun pas$ aucun kein nicht$ não$ nenhum не$ нет$ 无 未 不 没 非 なし ない"
)
CONDITIONAL = stems(
    "if$ unless$ whether$ until$ would$ should$ could$ must$ requir need to_be$ si$ falls$ wenn$ если$"
)
_NOT_SO = re.compile(
    r"\w*(?: \w+)? (?:is|was)(?: not|n't| never) (?:required|needed|necessary|reached|achieved)", re.I
)
_SUPPOSING = stems("if$ unless$ whether$ until$ si$ falls$ wenn$ если$")

NUMBER_WORDS = {
    word: number
    for number, words in enumerate(
        [
            "zero none nil cero zéro null ноль 零",
            "one uno una uma um une un eins eine einer een один одного 一",
            "two dos dois duas deux zwei due twee два две двух 二 两 兩",
            "three tres três trois drei tre drie три трёх 三",
            "four cuatro quatro quatre vier quattro четыре 四",
            "five cinco cinq fünf cinque vijf пять 五",
            "six seis sechs sei zes шесть 六",
            "seven siete sete sept sieben sette zeven семь 七",
            "eight ocho oito huit acht otto восемь 八",
            "nine nueve nove neuf neun negen девять 九",
            "ten diez dez dix zehn dieci tien десять 十",
        ]
    )
    for word in words.split()
}

# Lists and tables have few of the commonest words.
_TERSE_ENGLISH = re.compile(
    r"\b(?:which|what|you|have|against|none|voting|seats?|rerun|runoff|tally)\b", re.I
)
_COMMON_ENGLISH = re.compile(rf"{EDGE_BEFORE}(?:the|and|of|to|with|that|for|is|was)\b", re.I)


def is_english(span: Span) -> bool:
    """Only there does the absence of a keyword mean anything."""
    signs = len(_COMMON_ENGLISH.findall(span.text))
    signs += len(_TERSE_ENGLISH.findall(span.text)) if span.text.isascii() else 0
    return signs * 160 >= len(" ".join(span.text.split()))


def asserted(word: re.Match[str]) -> bool:
    """Whether the clause before a keyword neither denies it nor sets a condition, and nothing asks it."""
    clause = re.split(r"[,;:.(]|\b(?:and|but|so)\b", word.string[: word.start()][-80:])[-1]
    near = clause[-4:] if word[0][0] >= "\u3040" else " ".join(clause.split()[-4:])
    return not (
        NEGATED.search(near)
        or CONDITIONAL.search(clause)
        or _NOT_SO.match(word.string, word.end())
        or word.string.rstrip("\"') ").endswith("?")
    )


def not_denied(word: re.Match[str]) -> bool:
    """Weaker than `asserted`, for raising a doubt: only the nearest words, or an "if", can cancel it."""
    clause = re.split(r"[,;:.(]| - |\b(?:and|but|so|this)\b", word.string[: word.start()][-80:])[-1]
    near = " ".join(clause.split()[-3:])
    cancelled = NEGATED.search(near) or CONDITIONAL.search(near) or _SUPPOSING.search(clause)
    cancelled = cancelled or _NOT_SO.match(word.string, word.end())
    return asserted(word) or not (cancelled or word.string.rstrip("\"') ").endswith("?"))


def may_claim(vocabulary: re.Pattern[str], span: Span) -> bool:
    return any(map(not_denied, vocabulary.finditer(span.text)))


def claims(vocabulary: re.Pattern[str], span: Span) -> bool:
    return any(map(asserted, vocabulary.finditer(span.text)))
