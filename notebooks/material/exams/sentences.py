"""Short texts for the exam questions, written for the course."""

from nlgmetrics_lite.formulas.rouge import hits

from .question import Draw

# Each slot has wordings with | between them. The last slot can also begin the sentence.
SENTENCES = [
    "the last ferry|the last boat|the ferry / leaves|reaches / the harbour|the old port"
    " / at nine|at ten|before dark",
    "a storm|a big storm|the storm / closed|has closed|damaged / the bridge|the road"
    " / on monday|last night|in the night",
    "the baker|our baker|the new baker / sells|bakes / rye bread|fresh bread|fresh rye bread"
    " / on fridays|every morning",
    "the children|two children|some children / fly|are flying / a kite|a red kite"
    " / on the beach|in the park",
    "the museum|the city museum / opens|will open / a new room|a cafe|a new cafe"
    " / in may|in june|next year",
    "the doctor|a doctor|the young doctor / visits|will visit / the school|the village"
    " / on tuesday|every week",
    "a dog|a small dog|the dog / chases|is chasing / a ball|the ball|a cat"
    " / in the garden|on the grass",
    "the farmer|the old farmer|a farmer / planted|has planted / ten trees|apple trees"
    " / by the river|near the house",
]
WORD_FORMS = [
    "paints painted painter painting",
    "plays played player playing",
    "teaches teacher teaching",
    "reads reader reading",
    "walks walked walker walking",
    "opens opened opening reopen",
    "builds builder rebuild built",
]
# A question, its reference answer, and what a system might say.
ANSWERS = [
    ("Where does the ferry stop?", "the old stone harbour", "At the old harbour.|In a stone port."),
    ("Who found the key?", "a young bus driver", "The driver of the bus.|It was a taxi driver."),
    ("When does the shop open?", "Monday at nine", "At nine on Monday morning.|On Monday."),
    ("What closed the bridge?", "a heavy winter storm", "A storm.|The storm, with heavy rain."),
    ("What does the baker sell?", "fresh rye bread", "Bread and cakes.|Rye bread, white bread."),
    ("Where is the museum?", "near the railway station", "Next to the station.|Near a park."),
]


def sentence_pair(draw: Draw) -> tuple[list[str], list[str]]:
    """A candidate and a reference of 6 to 9 words. They differ in length, and share bigrams."""
    slots = [slot.split("|") for slot in draw.choice(SENTENCES).split(" / ")]
    while True:
        wording = [draw.choice(slot) for slot in slots]
        reference = " ".join(wording).split()
        for place in draw.sample(range(len(slots)), 2):
            wording[place] = draw.choice(slots[place])
        if draw.integer(0, 2) == 0:
            wording.insert(0, wording.pop())
        candidate = " ".join(wording).split()
        lengths = {len(candidate), len(reference)}
        if len(lengths) == 2 and lengths <= {6, 7, 8, 9} and hits(candidate, reference, 2) >= 2:
            return candidate, reference
