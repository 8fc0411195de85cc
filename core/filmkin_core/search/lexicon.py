"""The everyday English that messages are read with. All of it is in folded form."""

import re


def _table(text: str) -> list[list[list[str]]]:
    """Rows, of cells split by |, of items split by commas. An indented line goes on with the one before."""
    rows = text.strip().replace("\n   ", "").splitlines()
    return [[cell.strip().split(", ") if cell.strip() else [] for cell in row.split("|")] for row in rows]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATIONS = _words("not no never isnt wasnt arent werent doesnt didnt dont wont without nor")
STOP_WORDS = NEGATIONS | _words(
    """a an the and or but of in on at to for from by with as into onto about is are was were be been am it its
    this that these those there theres thats i im ive id me my we us our you youre your he she his her him they them
    their who whom whose which what whats when where while how why do does did has have had will would can could
    should must so than then too very really just also if some any all such s t movie movies film films"""
)
# Words that carry no wish of their own in a message.
FILLERS = STOP_WORDS | _words(
    """something anything everything stuff thing things one ones flick flicks picture pictures cinema title titles
    recommend recommendation recommendations suggest suggestion suggestions show give find get got gimme list search
    tell want wanna need looking look watch watching see seeing please pls plz thanks thank hi hello hey tonight today
    now evening mood feel feeling fancy kind kinda sort type bit little lot lots quite pretty super extremely somewhat
    rather maybe perhaps only make makes made making leave leaves keep keeps set good great nice decent cool awesome
    amazing excellent fantastic brilliant interesting worth surprise random pick picks idea ideas like lets ok okay
    yes yeah well else other another more most much many few couple involving featuring features full plenty
    story stories themed genre vibe vibes style ish actually still even instead again ever gonna going ill
    hmm um whatever know mind myself someone somebody up out over it released came around u
    based trilogy series franchise saga guy guys"""
)

# How libraries name a genre | how people do
_GENRES = """
action | action packed
adventure | adventures
animation, animated | cartoon, cartoons, animations
biography | biopic, biopics, biographies, biographical
comedy | comedies
crime |
documentary | documentaries, doc, docs, docu
drama | dramas
family, children, childrens, kids family | kids, family friendly, kid friendly, child friendly, for the family,
    whole family, with my kids, with the kids, for my kids, with the family, with my family
fantasy, science fiction fantasy | fantasies
film noir, noir | noirs, film noirs
history | historical
horror | horrors
music |
musical, musical performing arts | musicals
mystery, mystery suspense, mystery thriller | mysteries
romance | romances, romantic, love story, love stories
sci fi, science fiction, science fiction fantasy | scifi, sf
sport, sports, sports fitness |
thriller, mystery suspense, mystery thriller | thrillers
war | wartime
western | westerns
"""
GENRES = {word: names for names, typed in _table(_GENRES) for word in names + typed}

# What a film is called | the countries that make it | the languages that it speaks
_ORIGINS = """
american, hollywood | united states, usa, united states of america, us |
british, uk | united kingdom, uk, britain, england |
australian, aussie | australia |
canadian | canada |
irish | ireland |
kiwi | new zealand |
south african | south africa |
nigerian, nollywood | nigeria |
french | france | french
belgian | belgium |
italian | italy | italian
spanish | spain | spanish, catalan, basque, galician
portuguese | portugal | portuguese
german | germany, west germany, east germany | german
austrian | austria | german
swiss | switzerland |
dutch | netherlands | dutch
swedish | sweden | swedish
danish | denmark | danish
norwegian | norway | norwegian
finnish | finland | finnish
icelandic | iceland | icelandic
polish | poland | polish
czech | czech republic, czechia, czechoslovakia | czech
hungarian | hungary | hungarian
romanian | romania | romanian
greek | greece | greek
russian | russia, soviet union | russian
soviet | soviet union, ussr |
ukrainian | ukraine | ukrainian
turkish | turkey | turkish
iranian | iran | persian
israeli | israel | hebrew
egyptian | egypt | arabic
indian | india |
bollywood | india | hindi, urdu
japanese | japan | japanese
korean, south korean | south korea, korea | korean
chinese | china, hong kong, taiwan | mandarin, cantonese, chinese
hong kong | hong kong |
taiwanese | taiwan |
thai | thailand | thai
vietnamese | vietnam | vietnamese
indonesian | indonesia | indonesian
filipino | philippines | filipino, tagalog
mexican | mexico | spanish
brazilian | brazil | portuguese
argentine, argentinian | argentina | spanish
chilean | chile | spanish
colombian | colombia | spanish
scandinavian, nordic, scandi | sweden, denmark, norway, finland, iceland |
asian | japan, south korea, china, hong kong, taiwan, thailand, india, indonesia, vietnam, philippines |
latin american, south american | mexico, brazil, argentina, chile, colombia, peru, uruguay, venezuela, cuba |
african | south africa, nigeria, senegal, egypt, morocco, algeria, tunisia, kenya, mali, burkina faso |
european | france, italy, spain, germany, west germany, sweden, denmark, norway, finland, poland, belgium, austria,
    netherlands, hungary, romania, greece, portugal, czech republic, czechoslovakia, switzerland, iceland |
"""
ORIGINS = {word: (countries, languages) for typed, countries, languages in _table(_ORIGINS) for word in typed}

# How people ask for a mood | how reviewers describe it | the genres that go with it | the genres that do not
_MOODS = """
funny, hilarious, laugh, humor, humour, humorous, lol, laughing, laugh out loud | funny, hilarious, laugh, humor |
    comedy | horror
scary, frightening, terrifying, scare, spooky | scary, terrifying, frightening, scare, creepy |
    horror | comedy, family
creepy, eerie, unsettling | creepy, eerie, unsettling, chilling | horror, mystery | comedy
cry, crying, sad, tearjerker, tear jerker, weepy, weepie, heartbreaking, sob, tears |
    cry, tears, heartbreaking, sad, tearjerker, devastating | drama | action, horror
moving, emotional, touching, poignant | touching, poignant, emotional, deeply moving | drama | horror
feel good, feelgood, uplifting, heartwarming, heart warming, happy, cheer me up, cheer, cheerful, wholesome, smile |
    feel good, uplifting, heartwarming, heart warming, smile, joyful | comedy, family | horror, thriller, war
light, lighthearted, light hearted, easy, breezy, fluffy | lighthearted, light hearted, charming,
    breezy, delightful | comedy | horror, thriller, war
cozy, cosy, comfort, comforting, relaxing, chill, gentle, calm, soothing | gentle, charming, warm,
    cozy, sweet | comedy, family, romance | horror, thriller, war, action
tense, suspense, suspenseful, gripping, edge of my seat, edge of your seat, edge of the seat, nail biting,
    intense, thrilling |
    tense, tension, suspense, gripping, edge seat, intense, dread, nerve |
    thriller, horror | comedy, family
violent, violence, brutal, bloody | violent, violence, brutal, bloody, gore |
    horror, action, crime, war | family
gory, gore, gruesome | gory, gore, gruesome, blood | horror | family
dark, grim | dark, grim, bleak, disturbing | | family
bleak, depressing, heavy | bleak, depressing, harrowing, grim, despair | drama | comedy, family
disturbing, messed up, fucked up | disturbing, shocking, unsettling | | family
mind bending, mindbending, mind blowing, mindfuck, mind fuck, trippy, blow my mind | mind bending, confusing,
    surreal, trippy,
    puzzle, mind blowing | sci fi, mystery |
thought provoking, think, cerebral, philosophical, deep | thought provoking, philosophical, cerebral,
    profound | |
smart, clever, intelligent | smart, clever, intelligent | |
weird, strange, bizarre, surreal | weird, bizarre, surreal, strange | |
slow burn, slowburn, slow burner | slow burn, slow burner, slow build, deliberate pace | |
slow, meditative, contemplative | slow, meditative, contemplative, slow pace | | action
fast paced, fast, exciting, adrenaline | fast paced, exciting, adrenaline, non stop | action |
twist, plot twist, twisty, twist ending, surprise ending | twist, plot twist, twist ending | mystery, thriller |
score, soundtrack, musical score | score, soundtrack | |
beautiful, visually stunning, gorgeous, visuals, cinematography, beautifully shot, stunning |
    cinematography, visually stunning, gorgeous, breathtaking, beautifully shot | |
inspiring, inspirational, motivational, motivating | inspiring, inspirational, uplifting | | horror
silly, dumb, goofy, mindless, stupid | silly, goofy, dumb, mindless | comedy | drama
sexy, steamy, erotic, sensual | sexy, erotic, steamy, sensual | | family
date night, date movie, first date | romantic, charming, chemistry | romance | horror, war
true story, true stories, true events, real events |
    true story, true events, real events, based true | biography, history | fantasy, sci fi
christmas, xmas, festive | christmas, santa | |
ww2, wwii, world war 2, world war ii, world war two, second world war | wwii, ww2, war ii, second world, nazi | war |
ww1, wwi, world war 1, world war one, first world war | wwi, ww1, trenches | war |
lgbt, lgbtq, queer | gay, lesbian, queer, transgender | |
so bad its good, campy, trashy, cheesy | campy, cheesy, trashy, guilty pleasure | |
teen, teenage, teenager | teen, teenager, high school | |
neo noir, neonoir | neo noir, noir | crime, thriller |
cult classic, cult film, cult movie, cult following | cult classic, cult following, cult status | |
oscar winning, oscar winner, best picture, best picture winner, award winning | won oscar, oscar winning, best picture,
    academy award | |
no dialogue, wordless | wordless, silent, little dialogue | |
female lead, strong female lead, female led, strong women | female lead, strong female, heroine, feminist | |
atmospheric, moody | atmospheric, atmosphere, moody | |
ai | ai, artificial intelligence | |
mafia, mob, mobster | mafia, mob, mobster | crime |
"""
MOODS = {phrase: described for asked, *described in _table(_MOODS) for phrase in asked}
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties"
DECADES = {word: 1920 + 10 * place for place, word in enumerate(_DECADES.split())}
for _word, _year in DECADES.items():  # as a setting: "set in the 80s"
    _spellings = [f"{_year}s", f"{_year % 100}s", _word]
    MOODS |= dict.fromkeys(_spellings, [_spellings, [], []])  # noqa: RUF024
_COMPARED = """funny scary spooky creepy happy light easy gentle calm tense bloody gory dark bleak
    heavy deep smart clever weird slow fast silly dumb sexy cozy cosy"""
COMPARATIVES = {re.sub("y$", "i", word).removesuffix("e") + "er": word for word in _COMPARED.split()} | {
    "sadder": "sad"
}

_COUNTING = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBERS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
