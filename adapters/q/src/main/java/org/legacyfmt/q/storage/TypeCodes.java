package org.legacyfmt.q.storage;

/** The type codes beyond those of {@link QType}. */
final class TypeCodes {
    static final int LIST = 0;
    static final int ENUMERATION = 20;
    /** Also the base of nested columns: 77 + t is a list of vectors of type t. */
    static final int ANYMAP = 77;

    static final int TABLE = 98;
    static final int DICTIONARY = 99;
    static final int LAMBDA = 100;
    static final int UNARY_PRIMITIVE = 101;
    static final int ITERATOR = 103;
    static final int PROJECTION = 104;
    static final int COMPOSITION = 105;
    static final int LAST_DERIVED_FUNCTION = 111;
    static final int SORTED_DICTIONARY = 127;

    private TypeCodes() {}

    static boolean isEnumeration(int code) {
        return code >= ENUMERATION && code < ANYMAP;
    }

    static boolean isDictionary(int code) {
        return code == DICTIONARY || code == SORTED_DICTIONARY;
    }

    static boolean isPrimitive(int code) {
        return code >= UNARY_PRIMITIVE && code <= ITERATOR;
    }
}
