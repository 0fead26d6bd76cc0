package org.legacyfmt.function.scalar;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Functions.Category;

/** The forms of all scalar functions. A call takes the first form that fits it. */
public final class Library {
    private record Form(Category category, Signature signature, Function<Invocation, Expression> definition) {}

    private final ListMultimap<String, Form> forms =
            MultimapBuilder.treeKeys().arrayListValues().build();
    private Category category = Category.OTHER;

    private Library() {}

    public static Library standard() {
        Library library = new Library();
        library.add(Category.SYSTEM, GeneralFunctions::define);
        library.add(Category.NUMERIC, MathFunctions::define);
        library.add(Category.NUMERIC, IntegerFunctions::define);
        library.add(Category.NUMERIC, Rounding::define);
        library.add(Category.STRING, TextFunctions::define);
        library.add(Category.STRING, SearchFunctions::define);
        library.add(Category.STRING, RegexFunctions::define);
        library.add(Category.STRING, EncodingFunctions::define);
        library.add(Category.TIME_DATE, DateParts::define);
        library.add(Category.TIME_DATE, TimeBuckets::define);
        library.add(Category.TIME_DATE, DateArithmetic::define);
        library.add(Category.TIME_DATE, DateConstructors::define);
        library.add(Category.TIME_DATE, FormatFunctions::define);
        library.add(Category.OTHER, JsonFunctions::define);
        library.add(Category.OTHER, ArrayFunctions::define);
        library.add(Category.OTHER, SeriesFunctions::define);
        return library;
    }

    public boolean contains(String name) {
        return forms.containsKey(name);
    }

    public boolean isRandom(String name) {
        return MathFunctions.RANDOM.contains(name);
    }

    public List<String> names(Category wanted) {
        return forms.keySet().stream()
                .filter(name -> Character.isLetter(name.charAt(0)))
                .filter(name -> forms.get(name).get(0).category() == wanted)
                .toList();
    }

    public Expression call(String name, List<Expression> arguments, Instant statementStart) {
        if (!contains(name)) {
            throw new QueryException(SqlState.UNKNOWN_FUNCTION, "There is no function " + name);
        }
        QueryException unreadable = null;
        // A text constant is read as another type only if no form takes it as text.
        for (boolean readsText : List.of(false, true)) {
            for (Form form : forms.get(name)) {
                Optional<List<Expression>> bound = Optional.empty();
                try {
                    bound = form.signature().bind(arguments, readsText);
                } catch (QueryException e) {
                    unreadable = unreadable == null ? e : unreadable;
                }
                if (bound.isPresent()) {
                    return form.definition().apply(new Invocation(name, bound.get(), statementStart));
                }
            }
        }
        if (forms.get(name).get(0).category() == Category.STRING
                && arguments.stream().anyMatch(Library::isShownAsText)) {
            List<Expression> texts = arguments.stream()
                    .map(argument -> isShownAsText(argument) ? Casts.cast(argument, DataType.VARCHAR) : argument)
                    .toList();
            return call(name, texts, statementStart);
        }
        String reason = unreadable == null ? "" : " (" + unreadable.getMessage() + ")";
        throw new QueryException(
                SqlState.TYPE_MISMATCH,
                arguments.stream()
                                .map(argument -> argument.type().toString())
                                .collect(joining(", ", "Cannot call " + name + "(", ")"))
                        + reason + "; it takes " + describeForms(name),
                unreadable);
    }

    /** Adds a form under each of the names, which spaces separate. */
    void define(String names, String signature, Function<Invocation, Expression> definition) {
        Form form = new Form(category, Signature.parse(signature), definition);
        Splitter.on(' ').split(names).forEach(name -> forms.put(name, form));
    }

    /** JDBC can report these types as VARCHAR, so tools apply LIKE and the other text functions to them. */
    private static boolean isShownAsText(Expression argument) {
        Kind kind = argument.type().kind();
        return kind == Kind.UUID || kind == Kind.DURATION || kind == Kind.INTERVAL || kind == Kind.TIMESTAMP_TZ;
    }

    private void add(Category familyCategory, Consumer<Library> family) {
        category = familyCategory;
        family.accept(this);
    }

    private String describeForms(String name) {
        return forms.get(name).stream()
                .map(form -> name + "(" + form.signature().text() + ")")
                .collect(joining(" or "));
    }
}
