"""Puts the words of a status into English, so that one reader serves every language."""

import re

from governance.importers.phrases import any_of, unaccented

_RECORD = r"(?P<record>\[[^\]]*\]\([^)]*\)|\[?ADR[ #_-]*\d+\]?|\d{3,4})"
_BEFORE_RECORD = r"(?=[\s:*_]*(?:l'|la |el |a |o |die |das |den )?(?:\[|ADR|\d))"

#: Applied in order, so a negated word comes before the word itself.
_RELATIONS = (
    (
        "partly",
        any_of(
            r"teilweise|partiellement|en partie|parcialmente|parzialmente|częściowo|частично|一部|部分的?|일부|부분"
        ),
    ),
    (
        r"superseded by \g<record>",
        rf"(?:已?[被由] ?)?{_RECORD} ?(?:(?:により|によって|に|で)、? ?(?:置換|置き換え(?:られ|済)?|廃止|supersede)"
        r"|所?(?:取代|替代|替换)|(?:으?로|에 의해) ?(?:대체|폐기))",
    ),
    (r"supersedes \g<record>", rf"{_RECORD} ?(?:を ?(?:置換|置き換え|廃止|supersede)|[을를] ?대체)"),
    (
        "superseded by",
        any_of(
            r"(?:ersetzt|abgelöst|überholt) (?:durch|von)|(?:remplacée?|supplantée?) par|vervangen door",
            r"(?:reemplazad|sustituid|superad|supersedid|substituíd|suplantad)[ao] (?:por|pel[ao])",
            r"(?:sostituit|superat)[ao] da(?:ll)?|zastąpion[aye] przez",
            rf"(?:замен[её]н[оа]?|замінено)(?: на)?{_BEFORE_RECORD}",
        ),
    ),
    (
        "supersedes",
        any_of(r"ersetzt|remplace|reemplaza(?: a)?|sustituye(?: a)?|substitui|sostituisce|zastępuje|заменяет|取代|替代")
        + _BEFORE_RECORD,
    ),
)
_STATUSES = (
    (
        "pending",
        r"(?:承認|レビュー|採択)待ち|未(?:承認|決定?|採択|定|批准|确定)|待(?:批准|定|审核?|评审|确认|决)",
        r"승인 ?대기|미승인|미정",
        r"noch nicht \w+|pas encore \w+|(?:aún|todavía) no \w+|ainda não \w+|ещё не \w+",
    ),
    (
        "rejected",
        r"abgelehnt|verworfen|zurückgezogen|nicht (?:akzeptiert|angenommen)|afgewezen|verworpen",
        r"(?:rejeté|refusé|abandonné|écarté|annulé)e?|non (?:retenu|accepté|adopté)e?",
        r"(?:rechazad|descartad|rejeitad|recusad|cancelad|abandonad)[ao]",
        r"(?:no|não) (?:aceptad|aceit|aprobad|aprovad)[ao]",
        r"(?:rifiutat|respint|scartat)[aoe]|odrzucon[aye]",
        r"(?:отклон[её]н|отвергнут|не принят|отозван)[оа]?|відхилено|отклон[её]нные|отвергнутые",
        r"却下|棄却|否決|否認|不採用|不採択|不承認|見送り|取り?下げ|拒否|採用しない",
        r"拒绝|拒絕|否决|驳回|駁回|[不未](?:予)?(?:采纳|采用|通过|接受)|放弃",
        r"기각|거부|거절|반려|미채택|불채택|채택 ?안|채택하지 않",
    ),
    (
        "deprecated",
        r"veraltet|überholt|ersetzt|abgelöst|obsolet|verouderd|vervangen",
        r"(?:déprécié|remplacé|supplanté|périmé|abrogé)e?|caduque",
        r"(?:obsolet|deprecad|depreciad|reemplazad|sustituid|substituíd|superad|supersedid|descontinuad|revogad)[ao]",
        r"(?:deprecat|sostituit|superat)[aoe]|(?:przestarzał|zastąpion|wycofan)[aye]",
        r"устарел[оа]?|устаревш\w+|(?:замен[её]н|отмен[её]н)[оа]?|застаріло|замінено",
        r"廃止|非推奨|置換|置き換え|撤回|破棄|失効|废弃|弃用|废止|作废|过时|廢棄|棄用|[被已](?:取代|替代)|폐기|폐지|대체|철회",
    ),
    (
        "proposed",
        r"vorgeschlagen|vorschlag|entwurf|offen|in (?:prüfung|diskussion)|zurückgestellt|voorgesteld",
        r"proposée?|proposition|brouillon|en (?:attente|discussion|cours)|à l'étude",
        r"propuest[ao]|borrador|pendiente|en revisión|propost[ao]|rascunho|pendente|em (?:análise|revisão)|bozza",
        r"pendenti|da decidere|(?:à|a|por) d[ée]cid[ei]r|en abierto|em aberto",
        r"(?:za)?proponowan[aye]|szkic",
        r"предложен[оа]?|предлагается|черновик|на (?:рассмотрении|обсуждении)|запропоновано",
        r"提案|提議|草案|下書き|ドラフト|検討中|審議中|保留|提议|草稿|讨论中|评审中|拟议",
        r"제안|초안|검토 ?중|논의 ?중|보류",
    ),
    (
        "accepted",
        r"akzeptiert|angenommen|beschlossen|entschieden|genehmigt|umgesetzt|gültig|aktiv|geaccepteerd|aanvaard",
        r"(?:accepté|adopté|approuvé|validé|retenu|acté|décidé)e?|actif|en vigueur",
        r"(?:aceptad|aprobad|adoptad|aceit|aprovad|adotad|implementad|activ|ativ|decidid)[ao]|aceite|vigente",
        r"(?:accettat|approvat)[ao]|(?:zaakceptowan|przyjęt|zatwierdzon)[aye]",
        r"(?:принят|утвержд[её]н|одобрен|реализован)[оа]?|действует|прийнято",
        r"承認|採用|採択|受理|受諾|確定|決定|合意|有効|実装済|試験運用|試行|试行|接受|采纳|採納|采用|批准|通过|生效|已?确定|已实[施现]",
        r"승인|채택|수락|확정|결정|적용",
    ),
)
_RELATION_PATTERNS = [(english, re.compile(pattern, re.IGNORECASE)) for english, pattern in _RELATIONS]
_STATUS_PATTERNS = [(english, re.compile(any_of(*patterns), re.IGNORECASE)) for english, *patterns in _STATUSES]
_LINK_TARGET = re.compile(r"(\]\([^)]*\))")


def relations_in_english(text: str) -> str:
    """Return the text with "superseded by", "supersedes" and "partly" in English, and in the English order."""
    # A link's target is a file's name, which keeps its accents.
    parts = _LINK_TARGET.split(text)
    text = "".join(part if _LINK_TARGET.fullmatch(part) else unaccented(part) for part in parts)
    for english, pattern in _RELATION_PATTERNS:
        text = pattern.sub(f" {english} ", text)
    return text


def status_in_english(text: str) -> str:
    """Return the text with each word that names a status in English."""
    text = relations_in_english(text)
    for english, pattern in _STATUS_PATTERNS:
        text = pattern.sub(f" {english} ", text)
    return text
