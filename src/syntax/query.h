/* What the readers and the writer of query text agree on. */
#ifndef GTI_SYNTAX_QUERY_H
#define GTI_SYNTAX_QUERY_H

/* These end a bare name, so a tag that has one goes in quotes. */
#define GTI_QUERY_SPECIAL " ()!&|=,\""

/* The description of the empty query. */
#define GTI_QUERY_UNDEFINED "undefined"

#endif
