"""A campaign with long names and something in every state, its pages, and what must fit."""

from pathlib import Path

from rollwright import Attempt, Campaign, Grant

LONG = "Bartholomew Featherstonehaugh-Cholmondeley the Younger"
UNBROKEN = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
PROJECT = "The great astronomical clock of the cathedral at Saint-Rémy-de-Provence"

SHARED = [
    *("/", "/log", "/search", "/rules", "/projects", "/project?name=the", "/project?name=wall"),
    *("/odds", "/odds?roll=4d6kh3&roll=2d20kh1%2B1d4%2B5&dc=15", "/compare", "/forecast"),
    *("/forecast?total=9000&cost=9000gp&budget=5000000gp", "/price?total=100&item_price=2000"),
    *("/calendar", "/plan?template=stone-tower&budget=9000gp&deadline=1y", "/ledger?who=Barth"),
]
PAGES = {
    "gm": [
        *(*SHARED, "/party", "/character?who=Barth", "/links", "/campaign", "/npcs"),
        "/corrections?who=Barth",
        *("/build", "/build?name=A", "/build?name=A&answer=Rogue&answer=3"),
    ],
    LONG: ["/", "/character", "/projects", "/rules"],
}

UNFOLD = "document.querySelectorAll('main details:not(.check)').forEach(each => each.open = true)"
MISFITS = """() => {
    const found = [];
    if (document.documentElement.scrollWidth > innerWidth) found.push("the page is too wide");
    const holders = ".card, .entry, .report, dialog[open], button, .button, nav a, #latest, #log";
    for (const each of document.querySelectorAll(holders)) {
        const overflows = each.clientWidth && each.scrollWidth > each.clientWidth + 1;
        if (overflows) found.push(each.outerHTML.slice(0, 120));
    }
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\\b\\w{2,13}\\b/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const boxes = [...range.getClientRects()].filter((box) => box.width > 1);
            const lines = new Set(boxes.map((box) => Math.round(box.top)));
            if (lines.size > 1) found.push(`"${word[0]}" is broken in two`);
        }
    }
    return found;
}"""


def crowded_campaign():
    wren, brann = (Path(name).read_text() for name in ("wren.toml", "brann.toml"))
    with Campaign.new("campaign.rollwright", "skill-points", name=PROJECT) as campaign:
        campaign.party.add("wren.toml", "brann.toml")
        campaign.party.add_text(wren.replace('"Wren"', f'"{LONG}"'))
        campaign.party.add_text(brann.replace('"Brann"', f'"{UNBROKEN}"'))
        campaign.party.edit(LONG, Grant("A very patient tutor from the academy", points="arcana"))
        campaign.purse("party", add=12_345)
        campaign.effects.add(LONG, "The blessing of the nine drowned saints", bonus="d4")
        campaign.projects.new(PROJECT, who=LONG, check="history", total=900, cost=1_250)
        campaign.projects.new("wall", who=UNBROKEN, check="athletics", total=90, needs="stone")
        campaign.projects.work(PROJECT, advantage=True, faces=[1, 17, 2], note=PROJECT)
        campaign.downtime("3d", project=PROJECT, faces=[9, 2, 1, 3, 5])
        campaign.contest(Attempt("party", "medicine"), 2, faces=[12, 12, 11, 1, 12, 10])
        campaign.npcs.new(UNBROKEN[::-1], skills={"perception": 2}, modifiers={"str": 1})
        campaign.tell(PROJECT)
        campaign.effects.add(LONG, "Bardic Inspiration d12")
        campaign.requests.new("stealth", dc=14, blind=True, note=PROJECT)
        campaign.group_check("perception", dc=13, hide_dc=True, seed=1)
        campaign.check(LONG, "history", dc=15, helper=UNBROKEN, note=PROJECT, faces=[2, 3, 1])
        campaign.amend(plus=1)
        campaign.check(UNBROKEN, "athletics", dc=15, advantage=True, seed=2)
        campaign.undo()
