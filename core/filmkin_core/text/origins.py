"""Where films come from, in folded form."""

from filmkin_core.text.english import table

# What a film is called, properly first | the countries that make it | the languages that it speaks
_NATIONS = """
american, hollywood | united states, usa, united states of america, us |
british, uk | united kingdom, uk, britain, england |
australian, aussie | australia |
canadian | canada |
irish | ireland |
south african | south africa |
nigerian, nollywood | nigeria |
french | france | french
belgian | belgium |
italian | italy | italian
spanish | spain | spanish, catalan, basque, galician
portuguese | portugal | portuguese
german | germany, west germany, east germany | german
east german | east germany | german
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
czechoslovak | czechoslovakia |
hungarian | hungary | hungarian
romanian | romania | romanian
bulgarian | bulgaria | bulgarian
yugoslav | yugoslavia |
greek | greece | greek
russian | russia, soviet union | russian
soviet | soviet union, ussr |
ukrainian | ukraine | ukrainian
turkish | turkey | turkish
iranian | iran | persian
israeli | israel | hebrew
egyptian | egypt | arabic
indian | india |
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
"""
# Likewise, for words that are no one country's nationality
_REGIONS_AND_NICKNAMES = """
kiwi | new zealand |
bollywood | india | hindi, urdu
scandinavian, nordic, scandi | sweden, denmark, norway, finland, iceland |
asian | japan, south korea, china, hong kong, taiwan, thailand, india, indonesia, vietnam, philippines |
latin american, south american | mexico, brazil, argentina, chile, colombia, peru, uruguay, venezuela, cuba |
african | south africa, nigeria, senegal, egypt, morocco, algeria, tunisia, kenya, mali, burkina faso |
european | france, italy, spain, germany, west germany, sweden, denmark, norway, finland, poland, belgium, austria,
    netherlands, hungary, romania, greece, portugal, czech republic, czechoslovakia, switzerland, iceland |
"""
ORIGINS = {
    word: (countries, languages)
    for called, countries, languages in table(_NATIONS) + table(_REGIONS_AND_NICKNAMES)
    for word in called
}
COUNTRIES = sorted(set().union(*(countries for countries, _ in ORIGINS.values())))
LANGUAGES = sorted({"english"}.union(*(languages for _, languages in ORIGINS.values())))
# A country in two rows goes by the later: Taiwan is Taiwanese before it is Chinese.
NATIONALITIES = {country: called[0] for called, countries, _ in table(_NATIONS) for country in countries}
