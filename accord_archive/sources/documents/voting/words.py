"""Words that help to tell a ballot from any other list. Structure finds the candidates."""

from accord_archive.readings.vocabulary import stems

CHOICE = stems(
    "votes?$ vot[oa]s?$ ballots?$ verdicts?$ position$ stance$ choice$ option$ pick$ recommendation$ "
    "decision$ sign_?off$ stimme$ votum$ urteil$ veredicto$ parecer$ avis$ stem$ głos$ голос$ 投票 表决 "
    "選択 选择 意见 结论 判定 賛否 투표"
)
"""What a member's answer is called."""
VOTING = stems(
    "vot[aeioéç] ballot runoff run_off re_?run roll_call verdict positions?$ approvals?$ sign_?offs?$ poll$ "
    "abstimm stimm stichwahl scrutin głosow голос 投票 表决 表決 採決 투표 표결"
)
MEMBERS = stems(
    "seats?$ members?$ membership reviewers?$ agents?$ models?$ judges?$ jur(?:y|ors?)$ voters?$ panel "
    "participants?$ approvers?$ personas?$ roster composition attend present$ debaters?$ validators?$ "
    "directors$ "
    "trustees$ councillors$ who$ role$ "
    "mitglied teilnehm sitze?$ prüfer miembro puesto asiento revisor participant membre sièges?$ membr[oi] "
    "участник член состав 席 成员 委员 评审 参与 メンバー 委員 参加者 위원"
)
THINGS = stems(
    "issue finding requirement criteri conflict file$ test check feature task adr$ change$ concern risk "
    "component package dependenc step$ phase$ field$ suggestion comment$ claim$ stance$ term$"
)
"""What a table's rows are, when they are nobody's votes."""
REMARKS = stems(
    "valid confiden reason rationale note comment why$ model role lens weight score rank time latency "
    "vendor provider evidence finding concern feedback issues?$ status$ resolution$ tally count total bias "
    "version motivo begründung 理由 备注"
)
"""What a column beside the votes is."""
NOBODY = stems(
    "round ronda runde item$ question tally totals?$ count$ results?$ outcome$ decision$ resolution$ "
    "resolved$ status$ date$ quorum$ purpose$ live$ eliminated$ fault note$ notes$ summary$ votes?$ "
    "verdicts?$ reasons?$ rationale$ why$ confidence$ dissent motion$ adopted$ consensus$ ballot$ final$ "
    "overall$ combined$ aggregate$ absent$ threshold$ instruction option$ title$ type$ winner$ ergebnis "
    "resultado recuento 结果 计票 结论 "
    "决议 結果"
)
"""How a label starts that names a part of the record, and no member."""
CHAIR = stems(
    "facilitat orchestrat moderat chair$ chaired$ secretar scribe$ clerk$ coordinator$ author$ proposer$ "
    "vorsitz 主持 司会 議長 ведущ"
)
RERUN = stems("re_?run re_?vot repeat wiederhol repeti 重新 再投票 переголос")
RUNOFF = stems("run_?off tie_?break stichwahl desempate ballottaggio 决选 決選 결선")
AGAIN = stems("final$ second$ third$ re_?review follow_?up after$ again$ revis iteration pass$ v\\d")
TRIAL = stems("straw informal non_?binding leaning preliminary initial$ indicative temperature example$")
DEBATE = stems("opening$ positions?$ proposals$ critique discussion debate$ pitch")
LOCKED = stems("lock exact only$ write_?ins? cerrad gesperrt 锁定")
LIVE = stems(
    "live$ candidat options?$ finalists?$ remaining$ still_on shortlist alternatives?$ opciones vigentes "
    "optionen im_rennen zur_wahl en_juego kandidat opções opzioni вариант 选项 候选 選択肢 候補"
)
RESOLVES = stems(
    "resol[uv] decision decided outcome verdict recommend result conclusion adopted winner status$ chosen$ "
    "beschlu entscheid ergebnis decisi décision résolu delibera besluit решени итог 决议 决定 结论 结果 "
    "決議 決定 結論 결정 결의"
)
COUNCIL = stems("council consejo conseil consiglio conselho ratsprotokoll rat$ совет 评议会 評議会 理事会")
SEATS = stems("seats?$ puestos? asientos? assentos? sitze?$ sièges?$ 席")
