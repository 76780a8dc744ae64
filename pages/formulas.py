import streamlit as st

from logitcore.display import derivations, printing
from pages.widgets import show
from pages.widgets.router import ensure_routed

ensure_routed()

st.title("Formula sheet", anchor=False)
show.download("Download a one-page copy to print", "formula_sheet.html", printing.formula_sheet_html, type="primary")
for title, formulas in derivations.SHEET.items():
    st.subheader(title, anchor=False)
    st.markdown(
        "| Name | Formula |\n|---|---|\n"
        + "\n".join(rf"| {name} | $\displaystyle {latex}$ |" for latex, name in formulas),
        width="stretch",
    )
st.subheader("Other notations", anchor=False)
show.table(printing.notations())
