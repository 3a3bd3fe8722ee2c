/* Numbers, lists of numbers and choices, and the errors that say what was expected. */
#include "app/option_values.h"

#include "base/nearest.h"
#include "base/number.h"

#include <math.h>

enum { MOST_NUMBERS = 4 };

/* What a placeholder such as "S|X,Y,Z" allows. */
typedef struct number_form {
    char separator;
    size_t count;
    bool one_for_all, one_will_do;
} number_form;

static number_form form_of(const option *known)
{
    const char *alternative = strchr(known->value, '|');
    number_form form = {.count = 1, .one_for_all = alternative != NULL};
    form.one_will_do = form.one_for_all || strchr(known->value, '[');
    for (const char *at = known->value; (at = strpbrk(at, ",:x")); at++) {
        form.separator = *at;
        form.count++;
    }
    return form;
}

static const char *parse_number(const option *known, const char *text, double *value)
{
    if (known->reals) {
        float real = 0;
        const char *end = number_parse_any_float(text, &real);
        *value = real;
        return isfinite(real) ? end : NULL;
    }
    if (known->doubles) {
        float rounded = 0;
        const char *end = number_parse_any_float(text, &rounded);
        *value = strtod(text, NULL);
        return isfinite(*value) ? end : NULL;
    }
    const char *end = text;
    for (*value = 0; text_is_digit(*end); end++)
        *value = *value * 10 + (*end - '0');
    return end > text && *value <= UINT32_MAX ? end : NULL;
}

static bool is_in_range(const option *known, double value)
{
    const double least = known->reals ? (float)known->least : known->least;
    const double most = known->reals ? (float)known->most : known->most;
    if ((known->positive && value <= 0) || (known->not_negative && value < 0))
        return false;
    return (least == 0 && most == 0) || (value >= least && (most == 0 || value <= most));
}

/* Returns how many values there are to store, or 0 if the text is wrong. */
static size_t parse_numbers(const option *known, const char *text, double *values)
{
    const number_form form = form_of(known);
    size_t count = 0;
    for (const char *at = text;; at++) {
        at = parse_number(known, at, &values[count]);
        if (!at || !is_in_range(known, values[count++]))
            return 0;
        if (!*at)
            break;
        if (text_lower(*at) != form.separator || count == MIN_OF(form.count, MOST_NUMBERS))
            return 0;
        at += at[1] == ' ';
    }
    if (count != form.count && !(count == 1 && form.one_will_do))
        return 0;
    for (; form.one_for_all && count < MIN_OF(form.count, MOST_NUMBERS); count++)
        values[count] = values[0];
    return count;
}

static void refuse_numbers(const command_line *line, const option *known, const char *text)
{
    const bool several = form_of(known).count > 1;
    const char *whole = known->wholes ? "whole " : "";
    buffer wanted = {0};
    if (several)
        buffer_format(&wanted, "%s, in %snumbers", known->value, whole);
    else
        buffer_format(&wanted, "a %snumber", whole);
    if (known->positive)
        buffer_add_text(&wanted, " above 0");
    if (known->positive && known->most != 0)
        buffer_format(&wanted, " and at most %.10g", known->most);
    else if (known->most != 0)
        buffer_format(&wanted, " from %.10g to %.10g", known->least, known->most);
    else if (known->least != 0 || known->not_negative)
        buffer_format(&wanted, " of %.10g or more", known->least);
    const char *comma = strchr(text, ',');
    const bool decimal_comma = !known->wholes && comma && !strchr(comma + 1, ',');
    char *description = buffer_take(&wanted);
    options_error(line, "--%s takes %s, not '%s'%s", known->name,
                  description ? description : known->value, text,
                  decimal_comma ? "; write decimals with a point" : "");
    free(description);
}

int options_choose(const command_line *line, const char *what, const char *word,
                   const char *choices)
{
    nearest best = {.typed = word, .typed_length = strlen(word)};
    buffer listing = {0};
    int place = 0;
    for (const char *at = choices; *at; place++) {
        const size_t length = strcspn(at, "|");
        if (text_slice_is_nocase(at, length, word)) {
            buffer_free(&listing);
            return place;
        }
        nearest_offer(&best, at, length);
        if (place > 0)
            buffer_add_text(&listing, at[length] ? ", " : " or ");
        buffer_add(&listing, at, length);
        at += length + (at[length] == '|');
    }
    char *all = buffer_take(&listing);
    if (best.word)
        options_error(line, "unknown %s '%s'; did you mean '%.*s'? (choose %s)", what, word,
                      (int)best.length, best.word, all ? all : choices);
    else
        options_error(line, "unknown %s '%s'; choose %s", what, word, all ? all : choices);
    free(all);
    return -1;
}

static bool store_choice(const command_line *line, const option *known, const char *text)
{
    char *what = text_format("--%s value", known->name);
    const int place = options_choose(line, what ? what : "value", text,
                                     known->choices ? known->choices : known->value);
    free(what);
    if (place >= 0)
        *known->choice = known->first_choice + (unsigned)place;
    return place >= 0;
}

static bool store_text(const command_line *line, const option *known, const char *text)
{
    if (known->text_count && (double)*known->text_count >= known->most) {
        options_error(line, "--%s can be given at most %.0f times", known->name, known->most);
        return false;
    }
    known->text[known->text_count ? (*known->text_count)++ : 0] = text;
    return true;
}

bool option_store(const command_line *line, const option *known, const char *text)
{
    if (known->take)
        return known->take(line, text, known->context);
    if (known->text)
        return store_text(line, known, text);
    if (known->choice)
        return store_choice(line, known, text);
    double values[MOST_NUMBERS];
    const size_t count = parse_numbers(known, text, values);
    if (!count)
        refuse_numbers(line, known, text);
    for (size_t i = 0; i < count; i++) {
        if (known->reals)
            known->reals[i] = (float)values[i];
        else if (known->doubles)
            known->doubles[i] = values[i];
        else
            known->wholes[i] = (uint32_t)values[i];
    }
    return count > 0;
}
