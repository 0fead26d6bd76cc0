package org.legacyfmt.conformance.differential;

/** A query or a part of one, as the driver is asked it and as the reference engine is. They are mostly the same. */
record Phrase(String ours, String theirs) {
    Phrase bracketed() {
        return new Phrase("(" + ours + ")", "(" + theirs + ")");
    }
}
