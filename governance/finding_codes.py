"""The table of finding codes. The settings' schema, SARIF's rules and the report's page are all made from it."""

from typing import NamedTuple

ERROR = "error"
WARNING = "warning"
OFF = "off"
#: The strictest last.
LEVELS = (OFF, WARNING, ERROR)

#: The one code that a marker can name.
COPY = "duplicate-code"
#: The one code that `gov check --fix` fixes.
REPAIRED_YAML = "repaired-yaml"


class Code(NamedTuple):
    #: Its severity unless gov.yaml gives another. A new code is a warning, so that an upgrade blocks nobody.
    level: str
    meaning: str
    #: What the report's page calls a group of these, and tells a reader who does not read code.
    title: str
    explanation: str


#: The most important first, which is the page's order.
CODES = {
    "invalid": Code(
        ERROR,
        meaning="A record breaks its schema.",
        title="Records that could not be read",
        explanation="Whatever is broken in these files is missing from this report.",
    ),
    "failing": Code(
        ERROR,
        meaning="A scenario's test failed or was skipped, or a story's test failed.",
        title="Stories and scenarios whose test fails",
        explanation="The product may not do what was promised. A skipped test counts too.",
    ),
    "gap": Code(
        ERROR,
        meaning="An active or done story has no code.",
        title="Stories with no code",
        explanation="These were promised, and no code is marked as delivering them. They may have yet to be built.",
    ),
    "stale": Code(
        ERROR,
        meaning="A done story's meaning changed since it was stamped.",
        title="Stories changed since they were done",
        explanation="Their wording changed after they were verified. Verify them again.",
    ),
    "wrong-pattern": Code(
        ERROR,
        meaning="Code does what a decision ruled out.",
        title="Code that goes against a decision",
        explanation="It takes an approach that was already ruled out.",
    ),
    "rule-violation": Code(
        ERROR,
        meaning="Code breaks a rule.",
        title="Code that goes against a rule",
        explanation="It does something that the project's rules say to avoid.",
    ),
    "drift": Code(
        ERROR,
        meaning="A definition serves no story.",
        title="Code that nobody asked for",
        explanation="No story accounts for it. Name the story that it serves, or remove it.",
    ),
    "unclaimed": Code(
        WARNING,
        meaning="A new way into the product names no story.",
        title="New ways in that nobody asked for",
        explanation="A page, an address or a command was added, and no story claims it.",
    ),
    "unplaced-failure": Code(
        WARNING,
        meaning="A reported test failed, and could not be found in the code.",
        title="Failed tests that could not be traced",
        explanation="These failed, and it is not known which story they test.",
    ),
    "untested": Code(
        ERROR,
        meaning="A scenario has no test.",
        title="Scenarios that no test has checked",
        explanation="Nothing shows that these work.",
    ),
    COPY: Code(
        ERROR,
        meaning="A function is an exact or renamed copy of another.",
        title="Copied code",
        explanation="A fix made in one copy will be missed in the other.",
    ),
    "locked-test": Code(
        ERROR,
        meaning="A locked test changed.",
        title="Locked tests that were changed",
        explanation="A task's tests are meant to stay as agreed while it is built.",
    ),
    "duplicate-id": Code(
        ERROR,
        meaning="An ID has two homes.",
        title="Names used twice",
        explanation="Two records have the same name, so one of them is left out.",
    ),
    "broken-ref": Code(
        ERROR,
        meaning="A reference or successor chain dangles or loops.",
        title="References that lead nowhere",
        explanation="A record points to something that is missing, or back to itself.",
    ),
    "unknown-id": Code(
        ERROR,
        meaning="A marker names nothing.",
        title="Code that names a missing record",
        explanation="The name may be misspelled, or the record deleted.",
    ),
    "bad-marker": Code(
        ERROR,
        meaning="A marker is malformed.",
        title="Markers that could not be read",
        explanation="A note that ties code to a record is written wrongly.",
    ),
    "deleted-decision": Code(
        ERROR,
        meaning="A decision was deleted instead of deprecated.",
        title="Deleted decisions",
        explanation="Without the record, the same debate will come back.",
    ),
    "lifecycle": Code(
        ERROR,
        meaning="A record's status went backwards.",
        title="Records that went backwards",
        explanation="Something settled or done was set back to an earlier status.",
    ),
    "unplanned": Code(
        ERROR,
        meaning="A plan's action names no story of its task, or a task's story has no action.",
        title="Plans that do not match their stories",
        explanation="A task plans work that no story asks for, or leaves a story out.",
    ),
    "dead-detector": Code(
        ERROR,
        meaning="A detector misses its bad example, matches its good one, or cannot run.",
        title="Automatic checks that do not work",
        explanation="They fail on their own examples, so they protect nothing.",
    ),
    "unsearched-decision": Code(
        ERROR,
        meaning="A decision was added without a search of the others.",
        title="Decisions made without a look at earlier ones",
        explanation="They may repeat or contradict another.",
    ),
    "duplicate-rule": Code(
        ERROR,
        meaning="Two rules have the same text.",
        title="Rules written twice",
        explanation="Two rules say the same thing.",
    ),
    "hollow-test": Code(
        WARNING,
        meaning="A scenario's test cannot fail.",
        title="Tests that cannot fail",
        explanation="They pass whatever the product does, so they prove nothing.",
    ),
    "test-changed": Code(
        WARNING,
        meaning="A done story's test was changed, skipped or deleted, and its scenario was not.",
        title="Tests that changed while their promise did not",
        explanation="The test may have been bent to fit the code. Check that it still proves what was promised.",
    ),
    "story-removed": Code(
        WARNING,
        meaning="A story or a scenario was removed.",
        title="Promises that were removed",
        explanation="A story or one of its scenarios is gone, and the story was not retired.",
    ),
    "story-restamped": Code(
        WARNING,
        meaning="A done story was reworded and stamped again, or lost its stamp.",
        title="Done stories that were rewritten",
        explanation="They still count as done, and now promise something else.",
    ),
    "decision-rewritten": Code(
        WARNING,
        meaning="A decision in force was changed in place, narrowed or withdrawn.",
        title="Decisions changed in place",
        explanation="What was decided before is no longer on record.",
    ),
    "exemption-added": Code(
        WARNING,
        meaning="A check was loosened.",
        title="Checks that were loosened",
        explanation="Something was excused from a check.",
    ),
    "out-of-scope": Code(
        WARNING,
        meaning="A task changes the code of a story outside it.",
        title="Changes outside the task",
        explanation="A task touched code that belongs to other stories.",
    ),
    "no-wrong-pattern": Code(
        WARNING,
        meaning="A decision does not say what to avoid.",
        title="Decisions that do not say what to avoid",
        explanation="An agent may propose the refused approach again.",
    ),
    "dead-path": Code(
        WARNING,
        meaning="A glob matches nothing.",
        title="Records that point to no files",
        explanation="The files may have been moved or deleted.",
    ),
    "source-changed": Code(
        WARNING,
        meaning="A file changed after records were imported from it.",
        title="Records that lag behind their source",
        explanation="The document that they were taken from says something else now.",
    ),
    REPAIRED_YAML: Code(
        WARNING,
        meaning="A record is not valid YAML, and was read only after a repair.",
        title="Records that other tools cannot read",
        explanation="They were read here in spite of typing errors, which `gov check --fix` corrects.",
    ),
    "unparsed": Code(
        WARNING,
        meaning="A source file could not be read in full.",
        title="Files that could not be read in full",
        explanation="Some of their code was not checked.",
    ),
    "baseline-unused": Code(
        WARNING,
        meaning="A baseline entry excuses nothing.",
        title="Exemptions that are no longer needed",
        explanation="They can be tidied away.",
    ),
}
