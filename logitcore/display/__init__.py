"""Results as charts, tables, formulas, sentences and files. Nothing here knows Streamlit."""
