package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/** Asserts how reading fails. */
final class Faults {
    private Faults() {}

    static void assertFault(ThrowingCallable reading, Fault fault, String... words) {
        assertThatExceptionOfType(FormatException.class)
                .isThrownBy(reading)
                .withMessageContainingAll(words)
                .matches(failure -> failure.fault() == fault, "is " + fault);
    }
}
