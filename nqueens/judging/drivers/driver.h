// C++'s driver. __init__.py has the protocol. languages.py includes it before the program, and
// adds a line after it, which offers the methods and serves them before any main can run.
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <type_traits>

namespace nqueens_judge {

inline std::string json(const std::string& text) {
    std::string quoted = "\"";
    for (unsigned char c : text) {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\u%04x", c);
        if (c < ' ' || c > '~' || c == '"' || c == '\\') quoted += escape;
        else quoted += c;
    }
    return quoted + '"';
}

inline std::string json(char c) { return json(std::string(1, c)); }

template <class T, std::enable_if_t<std::is_arithmetic<T>::value, int> = 0>
std::string json(T number) { return std::to_string(number); }

template <class T, class = typename T::value_type>
std::string json(const T& items) {
    std::string list;
    for (const typename T::value_type& item : items) list += (list.empty() ? "" : ",") + json(item);
    return "[" + list + "]";
}

// A function that returns void or bool is some helper of the same name.
template <class T, std::enable_if_t<!std::is_same<T, bool>::value, int> = 0>
auto answer(const T& value) -> decltype(json(value)) { return json(value); }

struct Method {
    std::string name;
    std::string (*call)(int);
};

struct NoClass {};

// The first overload drops out if the call doesn't compile, as when it needs more than an n.
template <class Owner, class Call>
auto offer(const char* name, Call call, int) -> decltype(call(new Owner(), 0), Method()) {
    static Call kept = call;
    return {name, [](int n) { return kept(new Owner(), n); }};
}

template <class Owner, class Call>
Method offer(const char*, Call, long) { return {"", nullptr}; }

inline int serve(std::initializer_list<Method> methods) {
    const char* path = std::getenv("JUDGE_REPLIES");
    if (!path) return 0;
    std::FILE* replies = std::fopen(path, "a");
    auto reply = [&](const std::string& line) {
        std::fflush(stdout);
        std::cout << "\036end of call\036" << std::flush;
        std::fprintf(replies, "%s\n", line.c_str());
        std::fflush(replies);
    };
    std::string names;
    for (const Method& method : methods)
        if (method.call) names += (names.empty() ? "" : ",") + json(method.name);
    reply("{\"methods\": [" + names + "]}");
    char name[256];
    for (int n; std::scanf("%255s %d", name, &n) == 2;)
        for (const Method& method : methods)
            if (method.name == name) reply("{\"value\": " + method.call(n) + "}");
    std::exit(0);
}

}  // namespace nqueens_judge

// The build for C++14 leaves these names out, in case they clash with the program's own.
#if __cplusplus >= 201703L
#include "../../checking/provided/bits/stdc++.h"
#endif

#define JUDGE_OFFER(key, Owner, method)                                                      \
    nqueens_judge::offer<Owner>(                                                             \
        key,                                                                                 \
        [](auto* owner, auto n) -> decltype(nqueens_judge::answer(method(n))) {              \
            return nqueens_judge::answer(method(n));                                         \
        },                                                                                   \
        0)
