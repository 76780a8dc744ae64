import streamlit as st

from logitcore.practice.attempts import together
from logitcore.practice.review import reviews
from logitcore.storage import keys
from pages.widgets import asking, controls, show
from pages.widgets.demonstrations import DEMONSTRATIONS
from pages.widgets.deriving import derive
from pages.widgets.router import ensure_routed

ensure_routed()

st.title("Review questions", anchor=False)
tabs = {}
for at, review in enumerate(reviews()):
    standing = together(asking.standing(name, part) for name, part in review.parts.items())
    tabs[at] = f"Question {at + 1}{asking.TICKS[standing]}"
at = controls.switch("Question", tabs, keys.REVIEW_QUESTION, label_visibility="collapsed")
review = reviews()[at]

st.subheader(review.title, anchor=False)
st.markdown(review.ask)
for name, part in review.parts.items():
    with st.container(border=True):
        asking.ask(name, part)

if (box := asking.help_fold("A hint", f"hint.{at}", review.parts, ":material/lightbulb:")).open:
    box.markdown(review.hint)
if review.derivations:
    box = asking.help_fold("Derive it line by line, with help", f"derive.{at}", review.parts, ":material/function:")
    if box.open:
        with box:
            for derivation, prompt in review.derivations:
                st.markdown(prompt)
                if not derive(f"review.{derivation}", derivation):
                    break  # the next one starts from this one's result
if (box := show.folded("Write it in your own words", f"words.{at}", ":material/edit:")).open:
    with box:
        controls.text("Your explanation", keys.OWN_WORDS.at(at), widget=st.text_area)
        st.caption("The app does not mark prose. Open the model answer, and tick the points that you made.")
if (
    box := asking.help_fold(
        "The model answer and a demonstration", f"model.{at}", review.parts, ":material/visibility:"
    )
).open:
    with box:
        st.caption("Tick the points that your own answer made.")
        for k, point in enumerate(review.points):
            controls.toggle(point, keys.POINT_MADE.at(at, k), widget=st.checkbox)
        DEMONSTRATIONS[at]()
        asking.lesson_link(review.lesson, review.step)
