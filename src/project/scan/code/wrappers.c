/* Finding a project's wrappers, and telling their calls from those of namesakes. */
#include "io/system/fs.h"
#include "project/scan/code/reader.h"

enum {
    LONGEST_WALK = 4096, /* in tokens, back from a call to the head of its function */
    LONGEST_CLASS = 65536,
    LONGEST_QUALIFIERS = 4,
    LONGEST_TYPE = 16
};

/* The bracket that the closing one at this position pairs with, or SIZE_MAX. */
static size_t opening_of(const gti_reader *r, size_t close) {
    unsigned closer = gti_kind_at(r, close);
    unsigned opener = closer == ')' ? '(' : closer == ']' ? '[' : '{';
    size_t depth = 0;
    for (size_t at = close; at < r->last && close - at < LONGEST_WALK; at--) {
        depth += gti_kind_at(r, at) == closer;
        if (gti_kind_at(r, at) == opener && --depth == 0) {
            return at;
        }
    }
    return SIZE_MAX;
}

/* The arrow of a return type that ends just before a body, or else the body. */
static size_t before_return_type(const gti_reader *r, size_t body) {
    for (size_t at = body - 1; body - at < LONGEST_TYPE; at--) {
        unsigned kind = gti_kind_at(r, at);
        if (kind != GTI_TOKEN_WORD && kind != GTI_TOKEN_SCOPE && kind != '&' && kind != '*' &&
            kind != '<' && kind != '>') {
            return kind == GTI_TOKEN_ARROW ? at : body;
        }
    }
    return body;
}

/* Reads the `Name(...)` that ends just before a body. */
static bool read_head_before(const gti_reader *r, size_t body, gti_code_call *head) {
    size_t close = before_return_type(r, body) - 1;
    for (int i = 0;
         i < LONGEST_QUALIFIERS && gti_word_among(r, close, "const noexcept override final"); i++) {
        close--;
    }
    size_t open = gti_kind_at(r, close) == ')' ? opening_of(r, close) : SIZE_MAX;
    return open != SIZE_MAX && gti_read_call(r, open - 1, head);
}

static bool is_statement(const gti_reader *r, size_t word) {
    return gti_word_among(r, word, "if for foreach while switch catch using lock constexpr");
}

/* Whether what looks like a head has a name to be called by. A lambda's is its variable, and the
 * `Member(x)` that a constructor has before its body is no head. */
static bool find_name(const gti_reader *r, gti_code_call *head) {
    if (gti_kind_at(r, head->word) == ']') {
        size_t captures = opening_of(r, head->word);
        head->word = gti_kind_at(r, captures - 1) == '=' ? captures - 2 : r->last;
    }
    unsigned before = gti_kind_at(r, head->word - 1);
    return gti_kind_at(r, head->word) == GTI_TOKEN_WORD && before != ',' &&
           (before != ':' || gti_word_among(r, head->word - 2, "public protected private"));
}

/* Whether no other file can call it. */
static bool is_local(const gti_reader *r, const gti_code_call *head) {
    gti_span path = gti_span_of(r->file->path);
    bool is_unit = gti_path_has_extension(path, ".cpp") || gti_path_has_extension(path, ".c") ||
                   gti_path_has_extension(path, ".cc");
    for (size_t at = head->word - 1; is_unit && head->word - at < LONGEST_TYPE; at--) {
        unsigned kind = gti_kind_at(r, at);
        if (gti_word_is(r, at, "static")) {
            return true;
        }
        if (kind == ';' || kind == '{' || kind == '}' || kind == GTI_TOKEN_DEFINE) {
            break;
        }
    }
    return gti_kind_at(r, head->word + 1) == '=';
}

/* The head of the function or macro that a position is in. */
static bool find_enclosing(const gti_reader *r, size_t inside, gti_code_call *head) {
    bool in_first_statement = true;
    for (size_t at = inside; at < r->last && inside - at < LONGEST_WALK; at--) {
        unsigned kind = gti_kind_at(r, at);
        if (kind == GTI_TOKEN_DEFINE) {
            return gti_read_call(r, at + 1, head) && head->end <= inside;
        }
        if ((kind == '{' || (kind == GTI_TOKEN_LAMBDA && in_first_statement)) &&
            read_head_before(r, at, head) && !is_statement(r, head->word)) {
            return find_name(r, head);
        }
        in_first_statement = in_first_statement && kind != ';' && kind != '{';
        at = kind == '}' ? opening_of(r, at) : at;
        /* Step over a macro that is defined inside the function. */
        while (kind == GTI_TOKEN_DEFINE_END && at < r->last &&
               gti_kind_at(r, at) != GTI_TOKEN_DEFINE) {
            at--;
        }
    }
    return false;
}

/* Where a parameter's default starts, or its end. */
static size_t end_of_name(const gti_reader *r, gti_tokens parameter) {
    size_t at = parameter.first;
    while (at < parameter.end && gti_kind_at(r, at) != '=') {
        at++;
    }
    return at;
}

/* Which parameter an expression is, with nothing done to it, or 0. */
static gti_argument parameter_for(const gti_reader *r, const gti_code_call *head,
                                  gti_tokens expression) {
    expression = gti_unwrap(r, expression);
    expression.first += gti_kind_at(r, expression.first) == '#';
    gti_span word =
        expression.first + 1 == expression.end ? gti_last_word(r, expression) : gti_span_of("");
    for (gti_argument position = 1;
         word.length > 0 && position <= gti_min(head->count, GTI_MOST_ARGUMENTS); position++) {
        gti_tokens parameter = gti_argument_of(head, position);
        if (gti_span_equals(
                word, gti_last_word(r, (gti_tokens){parameter.first, end_of_name(r, parameter)}))) {
            return position;
        }
    }
    return 0;
}

/* Whether the body may have changed a parameter before the call. */
static bool is_changed(const gti_reader *r, const gti_code_call *head, const gti_code_call *call,
                       gti_span parameter) {
    for (size_t at = head->end; at < call->word; at++) {
        unsigned next = gti_kind_at(r, at + 1);
        if (gti_kind_at(r, at) == GTI_TOKEN_WORD &&
            gti_span_equals(gti_text_at(r, at), parameter) &&
            (next == '=' || (next == '+' && gti_kind_at(r, at + 2) == '=') ||
             (next == '.' &&
              !gti_word_among(r, at + 2, "IsNone IsEmpty IsValid ToString Len Length")))) {
            return true;
        }
    }
    return false;
}

/* The C# type that a position is in, or empty text. */
static gti_span enclosing_class(const gti_reader *r, size_t inside) {
    size_t closed = 0;
    bool is_in_head = false;
    for (size_t at = inside; at < r->last && inside - at < LONGEST_CLASS; at--) {
        unsigned kind = gti_kind_at(r, at);
        if (kind == '{' || kind == '}' || kind == ';') {
            is_in_head = kind == '{' && closed == 0;
            closed = closed + (kind == '}') - (kind == '{' && closed > 0);
        } else if (is_in_head && gti_kind_at(r, at + 1) == GTI_TOKEN_WORD &&
                   gti_word_among(r, at, "class struct record interface")) {
            return gti_text_at(r, at + 1);
        }
    }
    return gti_span_of("");
}

static gti_word word_for_head(const gti_reader *r, const gti_code_call *head, gti_word_kind kind) {
    gti_word word = {gti_text_at(r, head->word), kind, .file = r->file->path};
    bool is_qualified = gti_kind_at(r, head->word - 1) == GTI_TOKEN_SCOPE;
    word.owner = is_qualified ? gti_text_at(r, head->word - 2) : gti_span_of("");
    if (r->file->language == GTI_LANGUAGE_CSHARP) {
        word.owner = enclosing_class(r, head->word);
    }
    word.most_arguments = (uint8_t)gti_min(head->count, GTI_MOST_ARGUMENTS);
    for (gti_argument position = 1; position <= word.most_arguments; position++) {
        gti_tokens parameter = gti_argument_of(head, position);
        word.least_arguments =
            (uint8_t)(word.least_arguments + (end_of_name(r, parameter) == parameter.end));
        word.most_arguments = position == head->count && gti_kind_at(r, parameter.end - 1) == '.'
                                  ? GTI_MOST_ARGUMENTS
                                  : word.most_arguments;
    }
    return word;
}

/* The variable in `Variable = Some::Get().Call(`, for the call at this position, or an empty range.
 */
static gti_tokens assigned_to(const gti_reader *r, size_t word) {
    size_t at = word - 1;
    for (; word - at < 16 && at < r->last; at--) {
        unsigned kind = gti_kind_at(r, at);
        if (kind == ')' && gti_kind_at(r, at - 1) == '(') {
            at--;
        } else if (kind != GTI_TOKEN_WORD && kind != '.' && kind != GTI_TOKEN_SCOPE &&
                   kind != GTI_TOKEN_ARROW) {
            break;
        }
    }
    bool is_assigned = gti_kind_at(r, at) == '=' && gti_kind_at(r, at - 1) == GTI_TOKEN_WORD;
    return is_assigned ? (gti_tokens){at - 1, at} : (gti_tokens){word, word};
}

gti_tokens gti_variable_of(const gti_reader *r, const gti_word *callee, const gti_code_call *call) {
    if (callee->variable == GTI_WORD_BEFORE) {
        size_t word = call->word - (gti_kind_at(r, call->word) == '=');
        return (gti_tokens){word, word + 1};
    }
    return callee->variable > 0 ? gti_argument_of(call, callee->variable)
                                : assigned_to(r, call->word);
}

bool gti_is_optional(const gti_reader *r, const gti_word *callee, const gti_code_call *call) {
    gti_tokens required = gti_argument_of(call, callee->required);
    return callee->is_optional ||
           (required.first < required.end &&
            (!gti_word_is(r, required.end - 1, "true") ||
             (required.first + 1 < required.end && gti_kind_at(r, required.end - 2) != ':')));
}

/* The C# binding's calls also take tags, and what passes one of those on is no wrapper. */
static bool may_be_text(const gti_reader *r, gti_tokens parameter) {
    bool is_text = r->file->language != GTI_LANGUAGE_CSHARP;
    for (size_t at = parameter.first; !is_text && at < parameter.end; at++) {
        is_text = gti_word_among(r, at, "string String FName FString");
    }
    return is_text;
}

bool gti_learn_wrapper(gti_reader *r, const gti_word *callee, const gti_code_call *call,
                       gti_tokens name) {
    gti_code_call head;
    gti_span parameter = gti_last_word(r, gti_unwrap(r, name));
    gti_argument position = parameter.length > 0 && find_enclosing(r, call->word, &head)
                                ? parameter_for(r, &head, name)
                                : 0;
    if (position == 0 || !may_be_text(r, gti_argument_of(&head, position)) ||
        is_changed(r, &head, call, parameter) ||
        (callee->quotes_name && gti_kind_at(r, head.word - 1) != GTI_TOKEN_DEFINE)) {
        return false;
    }
    gti_word wrapper = word_for_head(r, &head, callee->kind);
    wrapper.name = position;
    wrapper.quotes_name = callee->quotes_name || gti_kind_at(r, gti_unwrap(r, name).first) == '#';
    wrapper.is_local = is_local(r, &head);
    wrapper.comment = parameter_for(r, &head, gti_argument_of(call, callee->comment));
    wrapper.variable = parameter_for(r, &head, gti_variable_of(r, callee, call));
    wrapper.may_repeat = callee->may_repeat;
    wrapper.is_optional = gti_is_optional(r, callee, call);
    /* A declaration elsewhere may give the later parameters defaults. */
    wrapper.least_arguments = position;
    gti_teach(r, wrapper);
    return true;
}

bool gti_is_definition(const gti_reader *r, const gti_code_call *call) {
    size_t at = call->end;
    while (at < call->end + LONGEST_QUALIFIERS &&
           gti_word_among(r, at, "const noexcept override final")) {
        at++;
    }
    return gti_kind_at(r, at) == '{' || gti_kind_at(r, at) == GTI_TOKEN_LAMBDA ||
           gti_kind_at(r, call->word - 1) == GTI_TOKEN_DEFINE;
}

/* A type stands before its name. */
bool gti_is_prototype(const gti_reader *r, const gti_code_call *call) {
    size_t before = call->word - 1;
    while (gti_kind_at(r, before) == GTI_TOKEN_SCOPE &&
           gti_kind_at(r, before - 1) == GTI_TOKEN_WORD) {
        before -= 2;
    }
    unsigned kind = gti_kind_at(r, before);
    return kind == '&' || kind == '*' || kind == '>' ||
           (kind == GTI_TOKEN_WORD && !gti_word_among(r, before, "return else do co_return"));
}

void gti_learn_rival(gti_reader *r, const gti_code_call *head) {
    gti_word rival = word_for_head(r, head, GTI_WORD_RIVAL);
    bool has_wrapper = false;
    for (const gti_word *word = gti_vocabulary_find(r->file->vocabulary, rival.text); word;
         word = gti_word_next(r->file->vocabulary, word)) {
        bool is_wrapper = word->kind <= GTI_WORD_QUERIES && word->file;
        if (is_wrapper && word->file == rival.file &&
            word->most_arguments == rival.most_arguments &&
            gti_span_equals(word->owner, rival.owner)) {
            return;
        }
        has_wrapper = has_wrapper || is_wrapper;
    }
    if (has_wrapper) {
        gti_teach(r, rival);
    }
}

static bool takes(const gti_word *word, size_t count) {
    return count >= word->least_arguments &&
           (count <= word->most_arguments || word->most_arguments == GTI_MOST_ARGUMENTS);
}

static bool has_rival(const gti_reader *r, const gti_word *wrapper, size_t count) {
    for (const gti_word *word = gti_vocabulary_find(r->file->vocabulary, wrapper->text); word;
         word = gti_word_next(r->file->vocabulary, word)) {
        if (word->kind == GTI_WORD_RIVAL && takes(word, count)) {
            return true;
        }
    }
    return false;
}

/* Whether what a member is called on, as in `FTags::Get().`, starts with the owner's name. */
static bool is_called_on(const gti_reader *r, size_t word, gti_span owner) {
    size_t at = word - 2;
    at -= gti_kind_at(r, at) == ')' && gti_kind_at(r, at - 1) == '(' &&
                  gti_kind_at(r, at - 3) == GTI_TOKEN_SCOPE
              ? 4
              : 0;
    return gti_word_is(r, at, "this") ||
           (owner.length > 0 && gti_span_equals(gti_text_at(r, at), owner));
}

gti_certainty gti_is_call_of(const gti_reader *r, const gti_word *wrapper,
                             const gti_code_call *call) {
    if (!takes(wrapper, call->count) || (wrapper->is_local && wrapper->file != r->file->path)) {
        return GTI_IS_NOT;
    }
    bool is_csharp = r->file->language == GTI_LANGUAGE_CSHARP;
    if (wrapper->file && wrapper->file != r->file->path) {
        if (is_csharp != gti_path_has_extension(gti_span_of(wrapper->file), ".cs")) {
            return GTI_IS_NOT;
        }
        /* To inherit, import or call a C# method, a file nearly always names its class. */
        if (is_csharp && !gti_has_word(r, wrapper->owner)) {
            return GTI_MAY_BE;
        }
    }
    unsigned before = gti_kind_at(r, call->word - 1);
    if (is_csharp && before == '.' && wrapper->owner.length > 0 &&
        gti_span_equals(gti_text_at(r, call->word - 2), wrapper->owner)) {
        return GTI_IS;
    }
    if (!wrapper->file || (before == GTI_TOKEN_SCOPE &&
                           gti_span_equals(gti_text_at(r, call->word - 2), wrapper->owner))) {
        return GTI_IS;
    }
    /* The type of what a member is called on is unknown, and may be the engine's. */
    if ((before == '.' || before == GTI_TOKEN_ARROW) &&
        !is_called_on(r, call->word, wrapper->owner)) {
        return GTI_MAY_BE;
    }
    if (before == GTI_TOKEN_SCOPE && wrapper->owner.length > 0) {
        return GTI_MAY_BE;
    }
    if (!has_rival(r, wrapper, call->count)) {
        return GTI_IS;
    }
    bool is_at_home =
        wrapper->file == r->file->path &&
        (!is_csharp || gti_span_equals(enclosing_class(r, call->word), wrapper->owner));
    return is_at_home ? GTI_IS : GTI_MAY_BE;
}
