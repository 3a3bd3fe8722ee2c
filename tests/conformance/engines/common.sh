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
    mkdir -p "$folder"
    "$xmesh" convert "$input" -o "$@" 2>"$1.messages" ||
        fault "convert ${*:2} failed: $(grep -am1 'error: ' "$1.messages")"
}

# each_model FUNCTION: calls it with $input, its $area, and a $folder for its files.
each_model() {
    [[ -d $corpus ]] || { echo "$stage: $corpus is not a folder" >&2; exit 2; }
    find -L "$corpus" "$here/../models" -type f | grep -aiE '\.(x|obj|gltf|glb|vrm|fbx)$' | sort |
        xargs -d '\n' "$xmesh" info --json 2>/dev/null |
        jq -r '"\(.area // "refused") \(.file)"' >"$work/models"
    while read -r area input <&3; do
        if [[ $area == refused ]]; then
            echo "$input is left out, as xmesh refuses it"
            continue
        fi
        folder=$work/$((++count))
        "$1"
    done 3<"$work/models"
}

has_surface() {
    [[ $area != 0 ]]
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
