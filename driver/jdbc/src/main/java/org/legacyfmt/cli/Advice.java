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

    /** Says how to give, on the command line, a connection option that a message names. */
    static Optional<String> optionNamedIn(String message) {
        return Options.ALL.stream()
                .map(Option::name)
                .filter(name -> message.contains("option " + name) || message.contains(" " + name + "="))
                .findFirst()
                .map(name -> "Give that option as -o " + name + "=VALUE.");
    }

    /** Says how to open a path that is named like a command, such as a folder called {@code export}. */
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
