package org.legacyfmt.cli;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.core.Option;
import org.legacyfmt.session.Options;
import org.legacyfmt.sql.Product;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The jar's entry point. */
public final class Main {
    /** What Java makes of bytes in an argument that the locale's character set lacks. */
    private static final char UNDECODABLE = 0xfffd;

    private Main() {}

    public static void main(String[] arguments) {
        int exitCode;
        try (Console console = Console.system()) {
            exitCode = run(console, arguments);
        }
        System.exit(exitCode);
    }

    /** Returns the exit code. */
    public static int run(Console console, String... arguments) {
        if (Arrays.stream(arguments).anyMatch(argument -> argument.indexOf(UNDECODABLE) >= 0)) {
            console.error(
                    "An argument is not text in the locale's character set, " + System.getProperty("native.encoding"));
            console.tell("Use a UTF-8 locale, such as LC_ALL=C.UTF-8, or give the SQL with --file.");
            return ExitCode.USAGE;
        }
        List<String> words =
                Arrays.stream(arguments).map(Main::escapeLeadingComment).toList();
        CommandLine parser = parser(words, console);
        if (words.isEmpty()) {
            parser.getUsageMessage(Help.Ansi.OFF).lines().forEach(console::tell);
            return ExitCode.USAGE;
        }
        try {
            ParseResult parsed = parser.parseArgs(words.toArray(String[]::new));
            return CommandLine.printHelpIfRequested(parsed)
                    ? ExitCode.SUCCESS
                    : command(parsed).execute(console);
        } catch (ParameterException e) {
            return UsageErrors.report(e, words, console);
        }
    }

    private static DatabaseCommand command(ParseResult parsed) {
        CommandLine chosen = (parsed.hasSubcommand() ? parsed.subcommand() : parsed)
                .commandSpec()
                .commandLine();
        if (parsed.hasSubcommand() && !parsed.matchedArgs().isEmpty()) {
            throw new ParameterException(chosen, UsageErrors.COMMAND_FIRST);
        }
        return chosen.getCommand();
    }

    /** Puts a space before SQL that starts with a {@code --} comment, which picocli would take for an option. */
    private static String escapeLeadingComment(String argument) {
        return argument.startsWith("--") && argument.contains("\n") ? " " + argument : argument;
    }

    private static CommandLine parser(List<String> words, Console console) {
        List<CommandLine> commands = Stream.of(
                        new InfoCommand(),
                        new TablesCommand(),
                        new DescribeCommand(),
                        new VerifyCommand(),
                        new ExportCommand())
                .map(CommandLine::new)
                .toList();
        // picocli requires a parent's positional arguments, so a command gets a parent without the query's PATH.
        boolean startsWithCommand = commands.stream().anyMatch(command -> words.indexOf(command.getCommandName()) == 0);
        CommandLine parser =
                new CommandLine(startsWithCommand ? CommandSpec.create().name(Product.NAME) : new QueryCommand());
        commands.forEach(parser::addSubcommand);
        parser.addSubcommand(new HelpCommand())
                .setOut(new PrintWriter(console.out(), true))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
        parser.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_FOOTER_HEADING, Main::connectionOptions);
        return parser;
    }

    private static String connectionOptions(Help help) {
        Map<String, String> descriptions = new LinkedHashMap<>();
        for (Option option : Options.ALL) {
            String choices = option.choices().isEmpty() ? "" : "=" + String.join("|", option.choices());
            descriptions.put(option.name() + choices, option.description());
        }
        return help.createHeading("%nOptions for -o:%n") + help.createTextTable(descriptions);
    }
}
