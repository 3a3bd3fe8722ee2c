# Prints a verdict for each model that was converted for one engine. A file passes if checking it
# gives no error, and no warning that converting it for that engine would fix.

def is_left: .severity == "error" or (.severity == "warning" and (.text | contains("convert --for")));
def is_excuse: .id | IN("engine-limit", "bad-texture", "texture-name");

def verdict($check):
  "\(.file), for \($engine)" as $subject
  | first(($check.messages[] | select(is_left)), null) as $left
  | first((.messages[] | select(is_excuse)), null) as $excuse
  | if $check.ok and $left == null then "passed"
    elif $excuse then "explained: \($subject): \($excuse.text)"
    else "fault: \($subject): \($left.text)" end;

( $converted[] | select(.ok | not)
  | "fault: \(.file), for \($engine): \(first(.messages[] | select(.severity == "error")).text)" ),
([($converted | map(select(.ok))), $checked] | transpose[] | .[1] as $check | .[0] | verdict($check))
