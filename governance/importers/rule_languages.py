"""How an instruction is worded in languages other than English.

They are German, French, Spanish, Portuguese, Italian, Dutch, Polish, Russian, Ukrainian, Japanese, Chinese and Korean.
Each pattern is tried on one sentence, in which `code` stands for any code.
"""

import re

from governance.importers.phrases import Phrases

#: At the start of a sentence, of a clause, or of what follows a label.
_START = r"(?:^|(?<=[:,(\u2013\u2014-] )|(?<=[:,(\u2014]))"

PROHIBITION = Phrases(
    rf"nie|niemals|verboten|untersagt|(?:darf|dürfen) .*(?:nicht|kein\w*)|{_START}kein(?:e[nr]?)?",
    r"nicht .*\w+(?:en|ern)$|gehör(?:t|en) nicht",
    rf"jamais|interdite?s?|interdiction|proscrite?s?|ne (?:doit|doivent|faut) pas|{_START}(?:ne pas|pas d[e']|aucune?)",
    rf"{_START}n(?:e |')(?:les? |la )?\w+(?:ez|e|s) (?:pas|aucune?)",
    rf"nunca|jamás|prohibid[oa]s?|no (?:se )?deben?|no debes|{_START}no (?:se \w+|\w+(?:ar|er|ir|es|as|e))",
    rf"proibid[oa]s?|não (?:se )?(?:devem?|podem?)|{_START}não (?!há|é |são|tem|existe)\w+",
    r"não se (?!aplica|trata|sabe)\w+[ae]m?|(?:nenhuma?|ning[uú]na?) .*(?:podem?|devem?|pueden?|deben?)",
    r"(?:não|no) (?:é |são |es |son |está )?(?:aceitáve(?:l|is)|aceptables?|permitid[oa]s?)",
    rf"vietat[oaie]|non dev(?:e|i|ono)|{_START}(?:non (?:\w+re)|mai)|nooit|verboden|mag .*niet|gebruik geen",
    r"nigdy|zabronion[eya]|zakaz",
    rf"никогда|нельзя|запрещ\w+|не (?:долж\w+|допуска\w+)|{_START}(?:не \w+(?:ть|ти|й|йте|и|ите|ь|ем|им)|никаких)",
    r"ніколи|заборонен\w+",
    r"禁止|厳禁|禁じ|[てで]は(?:ならない|なりません|いけない|いけません|だめ|ダメ)|ない(?:こと|で(?:ください|下さい|$)|ように)",
    r"(?:(?<!何も)し|わ|か|め|(?<![さら])れ|せ|さ|え|け|ま|作ら|触ら|送ら)ない(?:$|[()])",
    r"せず$|べからず|べきでは(?:ない|ありません)|不可(?:$|\()|(?<=[はも] )NG",
    r"严禁|嚴禁|不得|不要(?= ?[\u3400-\u9fffa-z“])|不应|不應|不能|不可以?(?!能|用|变|见)|不许|不准",
    r"不允许|不允許|勿|绝不|絕不|不(?:使用|提交|引入|[用写建做加改放存])",
    r"금지|지 ?(?:않는다|않습니다|마|말)|(?:서는|면) ?안 ?(?:된|됩|됨|돼)|절대(?! ?경로)",
)
OBLIGATION = Phrases(
    r"immer|stets|muss|müssen|musst|pflicht|zwingend|ausschließlich|toujours|doit|doivent|obligatoires?|il faut",
    r"siempre|debe[ns]?|obligatori[oa]s?|sempre|devem?|obrigatóri[oa]s?|devono|obbligatori[oa]|altijd|moet(?:en)?",
    r"zawsze|musi|muszą|należy|всегда|обязательн\w+|долж(?:ен|н[аоы])|завжди|обов'язково",
    r"必ず|必須|常に|なければ(?:なら|なり|いけ)|(?:する|う|く|す|つ|む|る)こと$|[てで](?:ください|下さい)",
    r"必须|必須|务必|務必|一律|始终|一定要|只能|반드시|필수|항상|[해어아여]야 ?(?:한|합|함)|세요|십시오|[할쓸] 것$",
)
#: Opens an order.
VERB = Phrases(
    r"verwende|benutze|nutze|schreibe|führe|halte|prüfe|utilise[rz]?|écri(?:s|re|vez)|lance[rz]?|ajoute[rz]?",
    r"respecte[rz]|usa|usar|utiliza|utilizar|escrib(?:e|ir)|ejecutar?|añad(?:e|ir)|escrev(?:a|er)|manten(?:ha|er)?",
    r"usare|gebruik|używaj|использу(?:й|йте|ем)|использовать|пиши(?:те)?|писать|запускай(?:те)?|请|請",
    r"使用(?![\u3040-\u30ff])",
)
HEDGE = Phrases(
    r"bevorzug\w+|möglichst|wenn möglich|sollten?|empfohlen|vermeiden?",
    r"préfére[rz]|de préférence|si possible|privilégie[rz]?|évite[rz]?|devrai(?:t|ent)|recommandée?s?",
    r"prefier[ea]|preferir|prefira|preferi\w+|evit(?:ar?|e|are)|si es posible|se possível|debería|recomend\w+",
    r"предпочита\w+|желательно|по возможности|избега\w+|рекоменду\w+",
    r"推奨|なるべく|できるだけ|できれば|可能な限り|望ましい|避け|尽量|建议|推荐|优先|避免|권장|가급적|되도록|지양|가능하면",
)
FORBIDDING_HEADING = Phrases(
    r"verbote?n?|interdits?|interdictions|prohibido|prohibiciones|proibido|proibições|divieti|запрещено|запреты",
    r"^nicht$|nicht erlaubt",
    r"ne (?:pas|jamais) faire|(?:no|nunca) hacer|(?:não|nunca) fazer|нельзя",
    r"禁止|やってはいけない|やらないこと|严禁|不要做|^不要$|금지",
)
BINDING_HEADING = Phrases(
    r"^muss$|pflicht|verbindlich\w*|harte regeln|obligatoires?|impérati(?:f|ve)s?|non[ -]négociables?",
    r"obligatori[oa]s?|innegociables?|obrigatóri[oa]s?|inegociáveis|обязательн\w+",
    r"必須|厳守|絶対|铁律|红线|硬性|强制|必须|필수|절대",
)
RULE_HEADING = Phrases(
    r"\w*regeln|konventionen|richtlinien|règles|consignes|reglas|convenciones|normas|regras|convenções|regole|zasady",
    r"правила|соглашения|ルール|規約|規則|规则|规范|约定|규칙|컨벤션",
    r"\w*stil|estilo|nommage|nomenclatura|стиль|именование|命名|风格|注意|스타일",
)
DESCRIBING_HEADING = Phrases(
    r"überblick|übersicht|\w*struktur|présentation|aperçu|le projet|descripción|estructura|visão geral|estrutura",
    r"обзор|описание|структура|概要|構成|スタック|技术栈|스택|概述|概览|简介|结构|개요|소개|구조|에 대해",
    r"zweck|befehle|objectif|commandes|objetivo|comandos|команды|目的|コマンド|命令|명령어",
    r"\w*architektur|technologien|aufbau|arquitec?tura|tecnolog[ií]as|архитектура|стек|アーキテクチャ|架构|아키텍처",
    r"referenzen|références|referencias|ссылки|主要ドキュメント|関連|参考|参照|コンセプト|相关文档|참고",
)
PROGRESS_HEADING = Phrases(
    r"aktuelle[rs]? (?:stand|status)|\w*historie|änderungsprotokoll|nächste schritte|offene punkte|erledigt",
    r"état (?:actuel|du projet)|historique|prochaines étapes|feuille de route",
    r"estado (?:ac?tual|del? proyecto|do projeto)|historial|histórico|próximos pas?sos|pendientes|pendências",
    r"текущ\w+ (?:статус|состояние)|история изменений|現状|進捗|スケジュール|[更変][新更]履歴|ロードマップ",
    r"当前状态|进度|更新日志|[变更]\w记录|路线图|현재 상태|진행 상황|변경 이력|로드맵",
    r"(?:letzte|neueste) änderungen|(?:changements|modifications) récente?s|(?:cambios|mudanças) reci?entes",
    r"последние изменения|^(?:近期|最近|최근)",
)
CONDITION_HEADING = Phrases(
    r"wenn|avant|après|quand|antes|después|depois|cuando|перед|после|если|場合|前に|後に|时|경우"
)
#: Labels an example, a reason or an exception, which belongs to the instruction above it.
ASIDE_LABEL = Phrases(
    r"beispiele?|begründung|grund|ausnahmen?|exemples?|raison|pourquoi|ejemplos?|exemplos?|motivo|por ?qu[eê]",
    r"excepci[oó]n(?:es)?|exceç(?:ão|ões)|esempio?|eccezion[ei]|примеры?|причина|почему|исключени[ея]",
    r"(?:使用)?例|理由|例外|示例|原因|예시|이유|예외",
)
#: Opens a paragraph that limits the one above it.
HOWEVER = Phrases(r"allerdings|jedoch|cependant|toutefois|sin embargo|porém|no entanto|однако|ただし|但是|다만")
#: Points to the list below.
FOLLOWING = Phrases(
    r"folgende\w*|suivante?s?|ci-dessous|siguientes?|seguintes?|abaixo|seguent[ei]|следующ\w+|以下|次の|下記|下列|如下|다음"
)

_ENGLISH = re.compile(
    r"\b(?:the|and|of|to|is|are|for|with|not|be|use|when|or|that|this|it|from|by|must|should|never|always|if|only)\b"
)
_COMMON_WORDS = re.compile(
    r"\b(?:der|die|das|und|nicht|nie|niemals|immer|keine?[nr]?|mit|ohne|ist|werden|nur|verwenden|le|la|les|des|une?|du"
    r"|pas|ne|dans|pour|avec|jamais|toujours|el|los|las|del|una|para|con|sin|nunca|siempre|que|por|de|en|em|uma|sempre"
    r"|usar|usa|no uses|não|deben?|devem?|il|di|non(?!-)|mai|het|een|niet|geen|nooit|altijd|nigdy|zawsze"
    r"|(?<!')ve|bir|asla|dan|yang|tidak|jangan)\b"
)
#: These settle it, even beside a word that English has too, as in `Nunca use ...`.
_SURE_OPENING = re.compile(r"(?:^|[.:] )(?:nunca|não|sempre|siempre|niemals|jamais|toujours|nooit|altijd|nigdy)\b")


def is_foreign(prose: str) -> bool:
    """Return whether a text in lower case is in another language, where English wording tells nothing."""
    if _SURE_OPENING.search(prose):
        return True
    # A letter of Chinese, Japanese or Korean says about as much as an English word does.
    english = len(_ENGLISH.findall(prose))
    other_letters = sum(letter.isalpha() and not letter.isascii() for letter in prose)
    return len(_COMMON_WORDS.findall(prose)) + other_letters / 2 > (english + 0.5 if english else 0)
