providers: auto
