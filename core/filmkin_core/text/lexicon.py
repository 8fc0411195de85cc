"""The everyday English that messages are read with. All of it is in folded form."""

import re

from filmkin_core.text.english import GRAMMAR, NEGATIONS, table, word_set
from filmkin_core.text.genres import GENRES
from filmkin_core.text.origins import ORIGINS

_TELL_ONLY_OF_WRITERS = """onto theres thats im ive id youre whom whose whats where while how why could should must
    too very really just also some any all such movies films"""
STOP_WORDS = GRAMMAR | NEGATIONS | word_set(_TELL_ONLY_OF_WRITERS)
# Words that carry no wish of their own in a message.
FILLERS = STOP_WORDS | word_set(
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
# Words that make no description by themselves, though they may be part of one.
CHATTER = FILLERS | word_set(
    """netflix hulu mubi hbo stream director directed written starring best same last night watched seen saw morning
    weekend kinds types likes liked love loves loved enjoy enjoyed prefer fan favourite favorite favourites favorites
    similar yea yep sure genres oh ah hm lol haha dude open option options fine doing help interested bored guess
    havent yet already new next different taste hate hates cant stand care especially always usually recently anyone
    anybody hoping try might may here brothers meets girlfriend boyfriend partner unseen particular specific nothing
    whichever bad picky fussy problem worries preference clue matter"""
)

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
MOODS = {phrase: described for asked, *described in table(_MOODS) for phrase in asked}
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
KINDS = GENRES.keys() | ORIGINS.keys() | MOODS.keys() | COMPARATIVES.keys()
EVERYDAY = CHATTER | KINDS
SPELLINGS = [*GENRES, *ORIGINS, "movies", "recommendations", "watchlist", "directed", "starring", "minutes", "hours"]
