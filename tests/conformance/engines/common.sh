# shellcheck shell=bash
# What the tests of engines share. Each sets $stage before it sources this.
set -u -o pipefail
export LC_ALL=C

here=$(dirname "$0")
xmesh=${XMESH:-build/xmesh}
programs=${XCHECK_BUILD:-build/conformance}
corpus=${1:?usage: ${stage:?} FOLDER}
work=$programs/$stage-work
rm -rf "$work" && mkdir -p "$work" && touch "$work/faults" || exit 2
count=0

fault() {
    echo "$input: $*" >>"$work/faults"
    return 1
}

# convert OUTPUT [OPTION]...: the messages go to OUTPUT.messages.
convert() {
    "$xmesh" convert "$input" -o "$@" 2>"$1.messages" ||
        fault "convert ${*:2} failed: $(grep -am1 'error: ' "$1.messages")"
}

# each_model FUNCTION: calls it with $input, and a $folder for its files.
each_model() {
    [[ -d $corpus ]] || { echo "$stage: $corpus is not a folder" >&2; exit 2; }
    while IFS= read -r -d '' input <&3; do
        [[ ${input,,} == *.@(x|obj|gltf|glb|vrm|fbx) ]] || continue
        if ! "$xmesh" info "$input" >/dev/null 2>&1; then
            echo "$input is left out, as xmesh refuses it"
            continue
        fi
        folder=$work/$((++count))
        mkdir "$folder"
        "$1"
    done 3< <(find -L "$corpus" "$here/../models" -type f -print0 | sort -z)
}

has_surface() {
    "$xmesh" info --json "$input" 2>/dev/null | jq -e '.area > 0' >/dev/null
}

# finish SUMMARY
finish() {
    local faults
    faults=$(wc -l <"$work/faults")
    cat "$work/faults" >&2
    echo "$stage: $1, $faults faults"
    ((faults == 0)) || { echo "The files and figures are in $work." >&2; exit 1; }
    rm -rf "$work"
}
