"""The guided course: a Markdown file for each chapter, and the code that reads them. See docs/chapters.md."""
