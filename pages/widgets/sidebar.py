"""The sidebar: which data and model are in use, and the ways to share and save them."""

from urllib.parse import urlencode

import streamlit as st

from logitcore.display.escaping import markdown
from logitcore.display.sentences import first_few
from logitcore.storage.work import to_file
from pages.widgets import address, show
from pages.widgets.state import Visit


def sidebar(visit: Visit, page: str) -> None:
    design = visit.dataset.study.design
    terms = first_few(design.terms, 5, " + ")
    with st.sidebar:
        st.markdown(f"**{markdown(visit.dataset.title)}**")
        st.caption(markdown(f"Log-odds that {design.meaning}: {terms}"))
        link = st.popover(
            "Copy a link to this view", icon=":material/link:", width="stretch", key="open.link", on_change="rerun"
        )
        if link.open:
            with link:
                _link(visit)
        files = st.popover(
            "Save or reopen work", icon=":material/save:", width="stretch", key="open.work", on_change="rerun"
        )
        if files.open:
            with files:
                _save(visit, page)
                st.file_uploader("Reopen saved work", type="json", key="saved work", on_change=_reopen, args=[visit])


def _link(visit: Visit) -> None:
    kind = visit.dataset.source.kind
    if kind == "upload" and not st.checkbox(
        "Put my uploaded data in the link", key=f"agree.{id(visit.dataset.source)}"
    ):
        st.caption("A link needs the data, and anyone who has the link can read them.")
        return
    query = address.share_query(visit.work())
    if query is None:
        st.info("These data are too large for a link. Send the file instead.")
        _save(visit, "")
        return
    st.code(f"{st.context.url or ''}?{urlencode(query)}", language=None, width=300)
    if kind != "example":
        st.caption("Your data travel inside the link, compressed, so anyone who has it can read them.", width=300)
    st.caption("Your answers are not in it, and nothing is stored on the server.", width=300)


def _save(visit: Visit, page: str) -> None:
    work = visit.work(page)
    show.download("Download my work", "logit_lab_work.json", lambda: to_file(work), key=f"save.{page}")
    st.caption("One file with the data, the model and your answers.")


def _reopen(visit: Visit) -> None:
    if (file := st.session_state["saved work"]) is not None:
        visit.file = file.getvalue()
