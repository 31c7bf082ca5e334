"""The English verbs with which an instruction about software usually opens."""

_VERBS = """
    add adopt aim allow amend annotate apply ask assert audit avoid await begin branch break build bump bundle bypass
    cache call capture catch chain check choose clean clone close co-locate collect colocate combine comment commit
    compare compose compute configure confirm consider construct convert copy cover create cut declare define delete
    deploy derive describe design destructure detect develop disable disallow discard dispatch divide document drop edit
    embed emit employ enable encode encrypt end enforce ensure escape exclude execute explain export expose extend
    extract fail fall favor favour feel fetch filter find fix flag focus follow force format formulate generate get give
    group guard handle hardcode hash hide host identify ignore implement import include indent infer initialise
    initialize inject inline insert inspect install instantiate introduce invoke isolate iterate keep leave let limit
    link lint list load localise localize lock log look maintain make manage map mark match measure merge migrate
    minimise minimize mock modify monitor move name narrate nest notify obtain omit open optimise optimize organise
    organize override paginate parse pass persist pick pin place plan prefix prepare preserve prevent print protect
    provide publish pull push put query raise reach read rebase record redact reduce refactor refer regenerate register
    reject release rely remember remove rename render replace report represent require reset resolve respect respond
    restrict retry return reuse revert review rewrite rotate round run sanitise sanitize save scan schedule search seed
    select send separate serialise serialize serve set share ship show sign signal simplify skip sort specify spell
    split squash start stay stick stop store strip stub style submit supply switch tag take test throw track translate
    treat trigger trust try turn update upgrade upload use validate verify wait work wrap write
"""

IMPERATIVES = frozenset(_VERBS.split())
