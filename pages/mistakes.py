import streamlit as st

from logitcore.practice.kinds import question
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.quiz import LAST_NUMBER, LENGTH, quiz, tally, variant
from pages.widgets import asking, controls
from pages.widgets.controls import private, shared
from pages.widgets.router import ensure_routed

ensure_routed()

st.title("Common mistakes", anchor=False)
place, numbered = shared("quiz.question"), shared("quiz.number")


def start_quiz(number: int) -> None:
    numbered.save(number)
    place.save(0)


with st.container(horizontal=True, vertical_alignment="bottom"):
    number = controls.whole_number("Quiz number", 1, LAST_NUMBER, 1, numbered._replace(save=start_quiz), width=170)
    st.caption("The same number gives everyone the same quiz.", width="content")

redraws = [private(f"another.{number}.{at}") for at in range(LENGTH)]
drawn = [
    [(kind, variant(seed, k)) for k in range(controls.within(slot, 0, 50, 0) + 1)]
    for (kind, seed), slot in zip(quiz(number), redraws, strict=True)
]
names = [asking.question_id(*own[-1]) for own in drawn]
asked = [question(*own[-1]) for own in drawn]
marks = [asking.status(name, one) for name, one in zip(names, asked, strict=True)]
misses = [at for at, mark in enumerate(marks) if "✗" in mark]


def retry() -> None:
    for at in misses:
        asking.reopen(names[at])
    place.save(misses[0])


def summary() -> None:
    right = sum("✓" in mark for mark in marks)
    st.subheader(f"{right} right, {len(misses)} wrong, {LENGTH - right - len(misses)} to go", anchor=False)
    made = tally(
        (kind, seed, answer)
        for own in drawn
        for kind, seed in own
        for answer in asking.attempts(asking.question_id(kind, seed))
    )
    if not made:
        st.markdown("No mistakes so far.")
    for mistake, count in made.most_common():
        with st.container(border=True):
            if mistake is None:
                st.markdown(f"**{count}× Another slip.** Check my working can find the first wrong cell.")
            else:
                st.markdown(f"**{count}× {MISTAKES[mistake].name}.** {MISTAKES[mistake].truth}")
                asking.lesson_link(MISTAKES[mistake].lesson)
    st.button("Retry my misses", type="primary", disabled=not misses, on_click=retry)


tabs = {at: f"{at + 1}{mark}" for at, mark in enumerate(marks)} | {LENGTH: "Summary"}
at = controls.switch("Question", tabs, place, label_visibility="collapsed")
if at == LENGTH:
    summary()
else:
    with st.container(border=True):
        asking.ask(names[at], asked[at])
    with st.container(horizontal=True):
        following = next((later for later in range(at + 1, LENGTH) if not marks[later]), LENGTH)
        st.button("Next question" if following < LENGTH else "See the summary", on_click=place.save, args=[following])
        st.button("Another like this", on_click=redraws[at].save, args=[min(len(drawn[at]), 50)])
    asking.solution(names[at], asked[at])
