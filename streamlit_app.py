from pages.widgets.router import main

main()
