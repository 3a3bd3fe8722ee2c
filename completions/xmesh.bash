# Bash completion for xmesh and xmesh-view. The commands, options and values are read from the
# program's own --help, so they are those of the version that is installed.

# Prints "--name -n VALUE" for each option: "-" stands for no letter, and a flag has no VALUE.
_xmesh_options() {
    "$@" --help 2>/dev/null | awk '
        function flush() { if (name) print name, letter, value; name = "" }
        /^  (-[A-Za-z], |    )--[a-z]/ {
            flush()
            letter = ($1 ~ /,$/) ? substr($1, 1, 2) : "-"
            usage = substr($0, 7)
            sub(/  .*/, "", usage)
            split(usage, part, " ")
            name = part[1]
            value = part[2]
            sub(/\[=.*/, "", name)
            listing = 0
            next
        }
        /^ +one of: / { sub(/one of:/, ""); value = ""; listing = 1 }
        !/^    / { listing = 0 }
        listing { gsub(/ /, ""); gsub(/,/, "|"); value = value $0 }
        END { flush() }'
}

_xmesh_offer() {
    local word
    while IFS= read -r word; do
        COMPREPLY+=("$word")
    done < <(compgen "$@")
}

_xmesh_offer_files() {
    compopt -o filenames 2>/dev/null
    _xmesh_offer "$@"
}

_xmesh() {
    local -a program=("${1/#\~/$HOME}")
    local current=$2 previous=$3 command=view name letter value options
    COMPREPLY=()

    if [[ ${1##*/} != xmesh-view* ]]; then
        command=${COMP_WORDS[1]}
        if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
            options=$("${program[@]}" --help 2>/dev/null |
                sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
            _xmesh_offer -W "$options --help --version" -- "$current"
            return
        fi
        program+=("$command")
    fi

    # Bash makes a word of the '=' in --name=value.
    [[ $current == = ]] && current=
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    options=
    while read -r name letter value; do
        options+=" $name"
        [[ $value && $previous != - && ($previous == "$name" || $previous == "$letter") ]] || continue
        case $value in
        DIR) _xmesh_offer_files -d -- "$current" ;;
        FILE* | IMAGE) _xmesh_offer_files -f -- "$current" ;;
        [a-z]*'|'*) _xmesh_offer -W "${value//|/ }" -- "$current" ;;
        esac
        return
    done < <(_xmesh_options "${program[@]}")

    if [[ $current == -* ]]; then
        _xmesh_offer -W "$options" -- "$current"
    elif [[ $command == shape ]]; then
        _xmesh_offer -W 'box cylinder sphere teapot torus' -- "$current"
    elif [[ $command == terrain || $command == view ]]; then
        _xmesh_offer_files -f -- "$current"
    else
        _xmesh_offer_files -d -- "$current"
        for name in '[xX]' '[oO][bB][jJ]' '[gG][lL][bB]' '[gG][lL][tT][fF]' '[vV][rR][mM]' '[fF][bB][xX]'; do
            _xmesh_offer -f -X "!*.$name" -- "$current"
        done
    fi
}

complete -F _xmesh xmesh xmesh-view
