package org.legacyfmt.conformance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps the score. A query that the reference refuses, mostly for an overflow of its narrower types, does not count. */
final class Referee {
    /** Ends a query whose order of rows is part of the answer. */
    private static final String ORDERED = "-- ordered";

    private final Connection driver;
    private final Connection reference;
    private final List<String> disagreements = new ArrayList<>();
    private final List<String> refusals = new ArrayList<>();
    private boolean comparesTypes;
    private int agreed;

    Referee(Connection driver, Connection reference) {
        this.driver = driver;
        this.reference = reference;
    }

    /** From now on, the columns must also be of the same families of types. */
    Referee comparingTypes() {
        comparesTypes = true;
        return this;
    }

    void ask(Phrase query) {
        EngineAnswer expected;
        try {
            expected = EngineAnswer.of(reference, query.theirs());
        } catch (SQLException e) {
            refusals.add(query.theirs() + "\n    " + e.getMessage());
            return;
        }
        Optional<String> difference;
        try {
            EngineAnswer actual = EngineAnswer.of(driver, query.ours());
            difference = query.ours().endsWith(ORDERED)
                    ? actual.differenceFrom(expected)
                    : actual.sorted().differenceFrom(expected.sorted());
            if (comparesTypes && !actual.families().equals(expected.families())) {
                difference = Optional.of("types " + actual.families() + " for " + expected.families());
            }
        } catch (SQLException e) {
            difference = Optional.of(e.getSQLState() + " " + e.getMessage());
        }
        difference.ifPresentOrElse(what -> disagreements.add(query.ours() + "\n    " + what), () -> agreed++);
    }

    void assertAllAgree() {
        assertAgreement(1);
        assertThat(refusals)
                .withFailMessage(() -> "Refused:\n" + String.join("\n", refusals))
                .isEmpty();
    }

    void assertAgreement(int leastCount) {
        System.out.println(agreed + " queries agree, " + disagreements.size() + " differ, and the reference refused "
                + refusals.size());
        assertThat(disagreements)
                .withFailMessage(() -> "Differ:\n" + String.join("\n", disagreements))
                .isEmpty();
        assertThat(agreed).isGreaterThanOrEqualTo(leastCount);
    }
}
