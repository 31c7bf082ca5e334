"""The English verbs with which an instruction about software usually opens."""

_VERBS = """
    add allow annotate apply ask assert avoid await branch break build bump bypass cache call catch check choose clean
    close co-locate colocate comment commit compare configure confirm convert copy cover create declare define delete
    deploy describe disable document drop edit emit enable encode encrypt end enforce ensure escape exclude explain
    export expose extend extract fail feel fetch fix follow format formulate generate get give group handle hardcode
    hash hide ignore implement import include indent infer inject inline install introduce keep leave let limit link
    lint list load lock log maintain make map mark match merge migrate mock modify move name narrate nest open organise
    organize override paginate parse pass persist pin place prefix preserve print provide publish push put query raise
    read rebase record refactor regenerate register reject release rely remember remove rename render replace report
    require respect retry return reuse review round run sanitise sanitize save search send separate serve set share show
    sign skip sort specify split squash start stay stop store strip stub style switch test throw track translate treat
    update upgrade use validate verify wait wrap write
"""

IMPERATIVES = frozenset(_VERBS.split())
