import streamlit as st

from logitcore.practice.kinds import question, question_id
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.quiz import LENGTH, quiz, tally, variants
from logitcore.storage import keys
from pages.widgets import asking, controls
from pages.widgets.router import ensure_routed

ensure_routed()

st.title("Common mistakes", anchor=False)


def go_to(at: int) -> None:
    controls.put(keys.QUIZ_QUESTION, at)


def start_quiz(number: int) -> None:
    controls.put(keys.QUIZ_NUMBER, number)
    go_to(0)


with st.container(horizontal=True, vertical_alignment="bottom"):
    number = controls.whole_number("Quiz number", keys.QUIZ_NUMBER, start_quiz, width=170)
    st.caption("The same number gives everyone the same quiz.", width="content")

redraws = [keys.REDRAWS.at(number, at) for at in range(LENGTH)]
drawn = [variants(kind, seed, controls.get(key)) for (kind, seed), key in zip(quiz(number), redraws, strict=True)]
names = [question_id(*own[-1]) for own in drawn]
asked = [question(*own[-1]) for own in drawn]
standings = [asking.standing(name, one) for name, one in zip(names, asked, strict=True)]
misses = [at for at, standing in enumerate(standings) if standing == "wrong"]


def retry() -> None:
    for at in misses:
        asking.reopen(names[at])
    go_to(misses[0])


def summary() -> None:
    st.subheader(
        f"{standings.count('right')} right, {len(misses)} wrong, {standings.count('open')} to go", anchor=False
    )
    made = tally(
        (kind, seed, answer) for own in drawn for kind, seed in own for answer in asking.given(question_id(kind, seed))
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


tabs = {at: f"{at + 1}{asking.TICKS[standing]}" for at, standing in enumerate(standings)} | {LENGTH: "Summary"}
at = controls.switch("Question", tabs, keys.QUIZ_QUESTION, label_visibility="collapsed")
if at == LENGTH:
    summary()
else:
    with st.container(border=True):
        asking.ask(names[at], asked[at])
    with st.container(horizontal=True):
        following = next((later for later in range(at + 1, LENGTH) if standings[later] == "open"), LENGTH)
        st.button("Next question" if following < LENGTH else "See the summary", on_click=go_to, args=[following])
        st.button("Another like this", on_click=controls.put, args=[redraws[at], min(len(drawn[at]), redraws[at].high)])
    asking.solution(names[at], asked[at])
