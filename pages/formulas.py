import streamlit as st

from logitcore.display import derivations, glossary, printing
from logitcore.display.formulas import side_by_side
from pages.widgets import show
from pages.widgets.router import ensure_routed

ensure_routed()

st.title("Formula sheet", anchor=False)
st.markdown("These are the course's results in one place. Each underlined term leads to the step that teaches it.")
show.download("Download a one-page copy to print", "formula_sheet.html", printing.formula_sheet_html, type="primary")
for title, formulas in derivations.FORMULA_SHEET.items():
    st.subheader(title, anchor=False)
    with st.grid(2, min_column_width=380, border=True):
        for latex, name in formulas:
            st.markdown(f"{glossary.linked(name)}\n$$\n{side_by_side(latex)}\n$$")
st.subheader("Symbols and abbreviations", anchor=False)
st.markdown(glossary.symbols())
st.subheader("Other notations", anchor=False)
rows = [("Quantity", "Here", "Elsewhere"), ("---",) * 3, *derivations.NOTATIONS]
st.markdown("\n".join(f"| {' | '.join(row)} |" for row in rows))
