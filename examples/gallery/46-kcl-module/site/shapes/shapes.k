import regex

schema Zone:
    name: str
    cidr: str

    check:
        regex.match(cidr, r"^[0-9.]+/[0-9]+$"), "${cidr} is not a CIDR"

named = lambda name: str {
    {annotations = {"krm.kcl.dev/composition-resource-name" = name}}
}
