# Completion of `retick` for bash, and for zsh after `autoload bashcompinit && bashcompinit`.
# Commands and options come from `retick --help`, so they are always those of the program that will run.

# Prints the options of the command $2 from the help text $1.
_retick_options() {
    awk -v command="$2" '
        /^  retick / { is_wanted = $2 == command }
        /^Options of / { is_wanted = $0 ~ " " command "[,: ]" }
        /^Exit status/ { is_wanted = 0 }
        is_wanted {
            for (rest = $0; match(rest, /[[ ]--?[a-z][a-z-]*/); rest = substr(rest, RSTART + RLENGTH))
                print substr(rest, RSTART + 1, RLENGTH - 1)
        }' <<<"$1" | sort -u
}

_retick() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} help choices=""
    help=$(command "${COMP_WORDS[0]/#\~/$HOME}" --help 2>/dev/null)
    if ((COMP_CWORD == 1)); then
        choices="$(awk '/^  retick / { print $2 }' <<<"$help" | sort -u) --help --version"
    elif [[ $word == -* ]]; then
        choices=$(_retick_options "$help" "${COMP_WORDS[1]}")
    elif [[ $before == --renderer ]]; then
        choices="auto software vulkan"
    elif [[ $before == --* ]]; then
        # Such as "--log-format text|json".
        choices=$(awk -v option="$before" '{ gsub(/[][]/, " ") }
            { for (i = 1; i < NF; i++) if ($i == option && $(i + 1) ~ /^[a-z-]+[|]/) print $(i + 1) }' <<<"$help" | tr '|' ' ')
    fi
    # With none, the shell offers files.
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

complete -o default -F _retick retick
