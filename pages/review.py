import streamlit as st

from logitcore.practice.review import REVIEWS
from pages.widgets import asking, controls, show
from pages.widgets.controls import private, shared
from pages.widgets.demonstrations import DEMONSTRATIONS
from pages.widgets.router import ensure_routed

ensure_routed()

st.title("Review questions", anchor=False)
done = [all("✓" in asking.status(name, part) for name, part in review.parts.items()) for review in REVIEWS]
tabs = {at: f"Question {at + 1}{' ✓' * own}" for at, own in enumerate(done)}
at = controls.switch("Question", tabs, shared("review.question"), label_visibility="collapsed")
review = REVIEWS[at]

st.subheader(review.title, anchor=False)
st.markdown(review.ask)
for name, part in review.parts.items():
    with st.container(border=True):
        asking.ask(name, part)

if (box := show.folded("A hint", f"hint.{at}", ":material/lightbulb:")).open:
    box.markdown(review.hint)
if (box := show.folded("Write it in your own words", f"words.{at}", ":material/edit:")).open:
    with box:
        controls.text("Your explanation", private(f"draft.words.{at}"), widget=st.text_area)
        st.caption("The app does not mark prose. Open the model answer, and tick the points that you made.")
if (box := show.folded("The model answer and a demonstration", f"model.{at}", ":material/visibility:")).open:
    with box:
        st.caption("Tick the points that your own answer made.")
        for k, point in enumerate(review.points):
            controls.toggle(point, private(f"ticked.{at}.{k}"), widget=st.checkbox)
        DEMONSTRATIONS[at]()
        asking.lesson_link(review.lesson)
