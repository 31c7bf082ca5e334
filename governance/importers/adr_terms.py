"""What the parts of a decision record are called.

The languages are English, German, French, Spanish, Portuguese, Italian, Dutch, Polish, Russian, Ukrainian, Japanese,
Chinese and Korean.
"""

import re
from functools import cache

from governance.importers.markdown import plain
from governance.importers.phrases import UNSPACED, Phrases, any_of, unaccented

STATUS = Phrases(
    r"(?:current |decision |adr )?status|state",
    r"statut|état|estado|estatus|situação|stato|stan|статус|состояние|стан",
    r"ステータス|状態|状态|狀態|상태",
)
DATE = Phrases(r"date|datum|fecha|data|дата", r"日付|決定日|作成日|日期|날짜|일자|작성일|결정일")
TAGS = Phrases(r"tags|étiquettes|etiquetas|теги|タグ|标签|標籤|태그")
METADATA = Phrases(
    r"meta ?(?:data|daten|données|datos|dados)?|метаданные",
    r"メタデータ|メタ情報|基本情報|元数据|元信息|基本信息|메타 ?데이터",
)
PROBLEM = Phrases(
    r"context(?: (?:and )?problem statement)?|problem(?: statement)?",
    r"kontext(?: und problem\w*)?|problemstellung|ausgangslage",
    r"contexte(?: et .*probl[eè]m\w*)?|problématique",
    r"contexto(?: [ye] .*problema)?|problema|contesto|kontekst",
    r"контекст(?: и .*проблем\w*)?|проблема",
    r"コンテキスト|コンテクスト|文脈|(?:背景|上下文)(?:と課題|と問題|[与和]问题(?:陈述)?)?|맥락|배경|컨텍스트",
)
#: The surest first.
OUTCOMES = (
    Phrases(
        r"decision outcome|decisions?|the decision|outcome",
        r"(?:getroffene )?entscheidung(?:en|sergebnis)?|ergebnis der entscheidung|beschluss",
        r"décisions?(?: prises?| retenues?)?|résultat de la décision",
        r"decisión(?:es)?(?: tomada| adoptada)?|resultado de la decisión",
        r"decisão(?: tomada)?|decisões|resultado da decisão|decisione|besluit|beslissing|decyzja",
        r"(?:принятое )?решени[ея]|рішення",
        r"決定(?:事項|内容|結果)?|意思決定|决策(?:内容|结果)?|决定|決策|결정(?: ?사항| ?내용)?|의사 ?결정",
    ),
    Phrases(
        r"(?:final |our )decision|decision (?:made|taken|and \w+)|chosen (?:option|solution)|resolution",
        r"gewählte (?:option|lösung)|(?:option|solution) (?:retenue|choisie)|(?:opción|solución) elegida",
        r"(?:opção|solução) escolhida|выбранный вариант|判断|採用案|最终决策|최종 결정",
    ),
    Phrases(
        r"proposal|(?:proposed )?solution|recommendation|conclusion",
        r"lösung|fazit|solución|solução|conclusão|вывод|結論|方針|结论|결론",
    ),
)
AFTERMATH = Phrases(
    r"(?:positive |negative )?consequences|confirmation|validation|more information|links",
    r"(?:positive |negative )?(?:konsequenzen|folgen|auswirkungen)",
    r"(?:conséquences|impacts|consecuencias|consequências|conseguenze)(?: positi\w+| négati\w+)?",
    r"gevolgen|konsekwencje|(?:\w+ )?последствия|наслідки|結果|影響|帰結|后果|影响|後果|결과|영향",
)
#: A list that holds the chosen option too.
OPTIONS = Phrases(
    r"(?:considered |possible |the )?options(?: considered)?",
    r"(?:(?:betrachtete|geprüfte|erwogene|mögliche) )?optionen",
    r"(?:options|solutions) (?:envisagées|étudiées|considérées|possibles)",
    r"(?:opciones|opções|opzioni)(?: considera\w+| evaluadas| avaliadas| valutate)?|(?:rozważane )?opcje",
    r"(?:рассмотренные |рассматриваемые )?варианты",
    r"(?:検討した|比較した)?(?:選択肢|オプション)|検討案|(?:考虑过?的|候选|可选)(?:方案|选项)|选项",
    r"(?:고려한 |검토한 )?(?:선택지|옵션)",
)
OPTION_DETAILS = Phrases(
    r"pros (?:and )?cons(?: of (?:the )?(?:options|alternatives))?",
    r"vor und nachteile der \w+|avantages et inconvénients des \w+",
    r"(?:pros y contras|ventajas y desventajas) de las \w+|prós e contras das \w+|плюсы и минусы вариантов",
    r"各?選択肢の(?:長所と短所|メリット ?デメリット|比較)|各?方案的?(?:优缺点|对比)",
)
#: A list of what was not chosen, and says so.
REJECTED_OPTIONS = Phrases(
    r"(?:rejected|discarded) (?:alternatives?|options|approaches|solutions)(?: considered)?",
    r"(?:alternatives?|options)(?: considered(?: and)?)? rejected",
    r"(?:verworfene|abgelehnte) (?:alternativen?|optionen)",
    r"(?:alternatives?|options?|solutions?) (?:écartées?|rejetées?)",
    r"(?:alternativas?|opciones|opções) (?:descartadas?|rechazadas?|rejeitadas?)|alternative scartate",
    r"odrzucone \w+|(?:отклонённые|отвергнутые) (?:альтернативы|варианты)|отклонили",
    r"(?:却下した|却下された|採用しなかった|不採用の?)(?:案|代替案|選択肢)|却下案",
    r"被?(?:否决|放弃|拒绝)的?(?:方案|备选方案|替代方案)|备选与否决理由|(?:기각한|기각된|버린) (?:대안|안)",
)
#: A list that now and then holds the chosen option.
ALTERNATIVES = Phrases(
    r"(?:(?:considered|rejected|other|possible) )?alternatives?"
    r"(?: (?:considered|rejected|solutions|approaches|options|analysis))*",
    r"other (?:options|approaches|solutions)(?: considered)?",
    r"(?:(?:betrachtete|geprüfte|erwogene) )?alternativen|(?:overwogen )?alternatieven",
    r"alternatives? (?:envisagées?|étudiées?|considérées?)|alternative (?:considerate|valutate)",
    r"alternativas?(?: consideradas?| evaluadas| avaliadas)?|(?:rozważane )?alternatywy",
    r"(?:рассмотренные |рассматриваемые )?альтернатив[ыи]",
    r"(?:検討した)?代替案(?:の検討)?|他の選択肢|(?:考虑过?的)?(?:备选|替代|備選)(?:方案)?|其他方案",
    r"(?:고려한 |검토한 |고려된 )?대안(?: 검토)?",
)
PROS = Phrases(
    r"good|pros?|advantages?|benefits?",
    r"gut|vorteile?|bien|bon|avantages?|bueno|positivo|ventajas?|bom|vantagens|vantaggi|zalety",
    r"плюсы|преимущества|メリット|利点|長所|优点|優點|장점",
)
CONS = Phrases(
    r"bad|cons?|disadvantages?|drawbacks?|why (?:not|rejected)(?: chosen)?",
    r"schlecht|nachteile?|contras?|mauvais|inconvénients?|malo|negativo|desventajas?|ruim|desvantagens|svantaggi|wady",
    r"минусы|недостатки|デメリット|欠点|短所|却下理由|不採用理由|缺点|缺點|否决理由|단점|기각 사유|선택하지 않은 이유",
)
BECAUSE = Phrases(r"because|weil|parce que|car|porque|perché|потому что")
#: Opens the sentence that names the choice.
CHOICE = Phrases(
    r"(?:chosen|selected) (?:option|solution|alternative)s?",
    r"gewählte (?:option|lösung|alternative)|(?:option|solution) (?:retenue|choisie)",
    r"(?:opción|solución|alternativa) (?:elegida|seleccionada)|(?:opção|solução) escolhida|opzione scelta",
    r"выбранный вариант|採用案|选定方案|(?:已?选择的?|所选)(?:选项|方案)|선택한 (?:옵션|안)",
)
CHOSEN = Phrases(
    r"chosen|selected|accepted|preferred|adopted",
    r"gewählt|ausgewählt|retenue?|choisie?|elegid[ao]|seleccionad[ao]|escolhid[ao]|scelt[ao]|wybran[ya]",
    r"выбран[оа]?|принят[оа]?|採用|採択|采纳|采用|选定|选用|已选|채택|선택됨?(?!지)",
)
NEGATION = Phrases(
    r"not|no|never|against|instead|rather|over|reject\w*|\w+n't",
    r"nicht|kein\w*|statt|non|pas|sans|plutôt|não|sin|sem|nie|niet|не|вместо",
    r"ない|ず|せず|ではなく|不|未|非|而非|않|아니|대신|미채택",
)
#: What stands before an option's letter or number.
OPTION = r"option|alternative|opción|opção|opzione|opcja|alternativa|variante|вариант|選択肢|方案|案|选项|옵션|대안"
#: What a folder or a group of entries holds, as in `Rejected ideas`.
DECISIONS = Phrases(
    r"decisions|adrs?|questions|ideas|proposals|options|alternatives|approaches|entscheidungen|fragen|ideen",
    r"idées|decisiones|preguntas|decisões|questões|ideias|decisioni|решения|вопросы|идеи",
    r"(?:した|された|の|的|된)? ?(?:決定|事項|决策|方案|결정)",
)
TEMPLATE = Phrases(r"vorlage|modèle|gabarit|plantilla|modelo|modello|szablon|шаблон|テンプレート|模板|範本|템플릿")

_OPTION_LABEL = re.compile(rf"{any_of(OPTION)} ?(\d+|[a-z]|[ivx]+)(?![a-z\d])", re.IGNORECASE)
_NUMBERING = re.compile(r"^[\W_]*(?:\d+[.)、]? *)*(?:[一二三四五六七八九十]+、)?")
_DIVIDER = re.compile(rf"[()\[\]/|]| [-–—] |(?<=[{UNSPACED}]) (?=[A-Za-z])|(?<=[a-z]) (?=[{UNSPACED}])")


def is_heading(title: str, *terms: Phrases) -> bool:
    """Return whether a heading is one of the terms. Either half of a bilingual one counts."""
    return any(term.spell(name) for term in terms for name in _names(title))


@cache
def _names(title: str) -> set[str]:
    label = unaccented(plain(re.sub(r"<!--.*?-->", "", title))).partition(":")[0]
    label = _NUMBERING.sub("", label)
    if option_labels(label):
        return set()
    first, *others = _DIVIDER.split(label)
    # After a long title, a word in brackets is a remark and not a translation.
    return {label, first, *others} if len(first.split()) <= 3 else {label, first}


def option_labels(text: str) -> set[str]:
    """Return the letters and numbers by which a text names options: `b` for `Option B`."""
    return {label.lower() for label in _OPTION_LABEL.findall(unaccented(text))}
