from tests.support.servers import CHECKOUT

RECIPES = CHECKOUT / "docs/recipes"


def recipe(name, changes):
    """Its text, with what an operator would put in for their own machine."""
    text = (RECIPES / name).read_text()
    for example, own in changes.items():
        text = text.replace(example, str(own))
    return text
