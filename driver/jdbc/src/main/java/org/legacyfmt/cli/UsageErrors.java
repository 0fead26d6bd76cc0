package org.legacyfmt.cli;

import java.util.List;
import java.util.Set;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.error.Spelling;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with the arguments, and what was probably meant. */
final class UsageErrors {
    static final String COMMAND_FIRST = "The command must come before the path and the options";

    private UsageErrors() {}

    static int report(ParameterException error, List<String> words, Console console) {
        CommandSpec command = error.getCommandLine().getCommandSpec();
        Set<String> commands = command.root().subcommands().keySet();
        boolean misplaced = !commands.contains(words.get(0)) && words.stream().anyMatch(commands::contains);
        console.error(misplaced ? COMMAND_FIRST : message(error, command));
        console.tell(Advice.pathNamedLike(command).orElse("See " + command.qualifiedName() + " --help."));
        return ExitCode.USAGE;
    }

    private static String message(ParameterException error, CommandSpec command) {
        if (error instanceof UnmatchedArgumentException unmatched) {
            String argument = unmatched.getUnmatched().get(0);
            if (unmatched.isUnknownOption()) {
                List<String> known = List.copyOf(command.optionsMap().keySet());
                return "There is no option " + argument + Spelling.suggestion(argument, known);
            }
            return "Did not expect \"" + argument + "\"; put quotes around SQL, and around a name with spaces";
        }
        return switch (error.getArgSpec() instanceof OptionSpec option ? option.longestName() : "") {
            case "--option" -> "-o takes a connection option as NAME=VALUE; to write a file, use --output";
            case "--format" -> "--format takes table, csv, jsonl or parquet";
            case "--compression" -> "--compression takes snappy or zstd";
            case "--sql-charset" -> "--sql-charset takes a character set's name, such as UTF-16 or windows-1252";
            default -> String.valueOf(error.getMessage());
        };
    }
}
