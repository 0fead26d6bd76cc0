package org.legacyfmt.cli;

import java.io.File;
import java.util.Optional;
import org.legacyfmt.core.Option;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.session.Options;
import picocli.CommandLine.Model.CommandSpec;

/** The second line of an error, where there is something to try. */
final class Advice {
    private Advice() {}

    /** The driver's messages name an option without knowing how it is given here. */
    static Optional<String> optionNamedIn(String message) {
        return Options.ALL.stream()
                .map(Option::name)
                .filter(name -> message.contains("option " + name) || message.contains(" " + name + "="))
                .findFirst()
                .map(name -> "Give that option as -o " + name + "=VALUE.");
    }

    /** For someone whose folder is called {@code export} or {@code tables}. */
    static Optional<String> pathNamedLike(CommandSpec command) {
        String name = command.name();
        return command.parent() != null && new File(name).exists()
                ? Optional.of(name + " is a command; to open the path of that name, write ./" + name)
                : Optional.empty();
    }

    static Optional<String> commandNamedLike(String path, CommandSpec parent) {
        String suggestion = Spelling.suggestion(path, parent.subcommands().keySet());
        return suggestion.isEmpty() || new File(path).exists()
                ? Optional.empty()
                : Optional.of("Nor is it a command" + suggestion);
    }
}
