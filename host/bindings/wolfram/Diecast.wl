(* Calls Diecast's families, and builds them from text. docs/wolfram.md is the manual, and dc_link.h
   has the other side of the calls. *)

BeginPackage["Diecast`"];

DiecastFamily::usage = "family[\"name\" -> value, ...] runs a variant and gives the arrays that \
it writes. family[\"term\"] chooses among the variants.";
DiecastVariants::usage = "DiecastVariants[family] lists the built variants.";
DiecastBuild::usage = "DiecastBuild[manifest, source] compiles and loads a family given as text.";
$DiecastToolkit::usage = "$DiecastToolkit is the folder of the toolkit that DiecastBuild uses.";

Begin["`Private`"];

$DiecastToolkit = ExpandFileName[FileNameJoin[{DirectoryName[$InputFileName], "..", "..", ".."}]];

fail[parts___String] := Throw[
  Failure["Diecast", <|"MessageTemplate" -> "`1`", "MessageParameters" -> {StringJoin[parts]}|>],
  failed];

SetAttributes[orFailure, HoldFirst];
orFailure[body_] := Catch[body, failed];

listed[{}] := "none";
listed[names_List] := StringRiffle[names, ", "];

(* Arguments. Each becomes a letter and a NumericArray. *)

widestType[integers_ /; ArrayQ[integers, _, IntegerQ]] := Which[
  -2^63 <= Min[integers] && Max[integers] < 2^63, "Integer64",
  0 <= Min[integers] && Max[integers] < 2^64, "UnsignedInteger64",
  True, None];
widestType[numbers_] := Which[
  ! TrueQ[Max[Abs[numbers]] <= $MaxMachineNumber], None,  (* NumericArray would clip it *)
  FreeQ[numbers, _Complex], "Real64",
  True, "ComplexReal64"];

widened[label_, values_] := Module[{numbers, type, array},
  numbers = If[ArrayQ[values, _, IntegerQ], values, N[values]];
  type = widestType[numbers];
  array = If[type === None, None, Quiet[NumericArray[numbers, type]]];
  If[NumericArrayQ[array], array,
    fail[label, " has a number that does not fit in 64 bits; pass a smaller one"]]];

unused[] := NumericArray[{0}, "Integer64"];

encode[_, Automatic] := {"-", unused[]};
encode[_, None] := {"0", unused[]};
encode[_, {}] := {"e", unused[]};
encode[_, array_?NumericArrayQ] := {"a", array};
encode[label_, truth : True | False] := encode[label, Boole[truth]];
encode[label_, number_?NumericQ] := {"s", widened[label, {number}]};
encode[label_, list_List /; ArrayQ[list, _, NumericQ]] := {"l", widened[label, list]};
encode[label_, list_List /; ArrayQ[list, _, BooleanQ]] := encode[label, Boole[list]];
encode[label_, _] := fail[label,
  " is not numeric; pass a number, a NumericArray, or a list with rows of one length"];

axisWord[_, axis_, True] := axis <> "=" <> axis;
axisWord[_, axis_, False] := axis <> "=no" <> axis;
axisWord[_, axis_, value_Integer] := axis <> "=" <> ToString[value];
axisWord[_, axis_, value_String /; StringFreeQ[value, "+"]] := axis <> "=" <> value;
axisWord[name_, axis_, _] := fail[name, ": ", axis, " takes one value; write it as a string"];

(* Calls *)

checked[family_, result_] := If[Head[result] === LibraryFunctionError,
  fail[family["Error"][]], result];

decode[family_, "a", place_] := checked[family, Quiet[family["Take"][place - 1]]];
decode[_, "0", _] := None;
decode[_, "e", _] := {};

unwrapped[{}] := Null;
unwrapped[{only_}] := only;
unwrapped[several_] := several;

call[family_, term_, rules_] := Module[{name = family["Name"], names, given, others, axes, operands,
    backend, outcomes},
  If[! MatchQ[rules, {(_String -> _) ...}],
    fail[name, ": arguments are given by name; write rules such as \"n\" -> 3"]];
  If[Head[family["Call"]] =!= LibraryFunction,
    fail[name, ": its library did not load; see LibraryLink`$LibraryError"]];
  names = Map[First, rules];
  Scan[If[Last[#] > 1, fail[name, ": ", First[#], " is given twice; give it once"]] &,
    Tally[names]];
  given = Association[rules];
  others = Complement[names, family["Arguments"]];
  axes = Intersection[others, family["Axes"]];
  Scan[fail[name, ": no argument or axis is called ", #, "; the arguments are ",
      listed[family["Arguments"]], ", and the axes ", listed[family["Axes"]]] &,
    Complement[others, axes, {"Backend"}]];
  backend = If[MemberQ[Complement[others, axes], "Backend"], ToString[given["Backend"]], "default"];
  operands = Map[encode[name <> ": " <> #, If[MemberQ[names, #], given[#], Automatic]] &,
    family["Arguments"]];
  outcomes = checked[family, Quiet[family["Call"] @@ Join[
    {StringRiffle[Prepend[Map[axisWord[name, #, given[#]] &, axes], term], "+"], backend,
      StringJoin[Map[First, operands]]},
    Map[Last, operands]]]];
  unwrapped[Cases[MapIndexed[List, Characters[outcomes]],
    {letter : "a" | "0" | "e", {place_}} :> decode[family, letter, place]]]];

DiecastFamily[family_, term_][more_String] :=
  DiecastFamily[family, If[term === "", more, term <> "+" <> more]];
DiecastFamily[family_, term_][given_Association] := orFailure[call[family, term, Normal[given]]];
DiecastFamily[family_, term_][rules___] := orFailure[call[family, term, {rules}]];

DiecastVariants[DiecastFamily[family_, _]] := family["Variants"];

Format[DiecastFamily[family_, term_]] :=
  "DiecastFamily[" <> family["Name"] <> If[term === "", "", ":" <> term] <> "]";

(* Building. ../cache/cache.sh keeps the cache, and runs make. *)

write[path_, text_] := Module[{stream},
  If[! DirectoryQ[DirectoryName[path]], CreateDirectory[DirectoryName[path]]];
  stream = OpenWrite[path, CharacterEncoding -> "UTF-8"];
  WriteString[stream, text];
  Close[stream]];

isInside[name_] := name =!= "" && ! StringStartsQ[name, "/"] && FreeQ[StringSplit[name, "/"], ".."];

writeFile[stage_, name_String?isInside -> text_String] :=
  write[FileNameJoin[{stage, "files", name}], text];
writeFile[_, _] := fail["\"Files\" takes paths and texts; write rules such as \"ops.h\" -> text"];

assignment[name_String -> value : _String | _Integer] := name <> "=" <> ToString[value];
assignment[_] := fail["a setting is a rule of strings; write one such as \"VARIANTS\" -> \"f32\""];

buildIn[stage_, manifest_, source_, settings_] := Module[{done},
  write[FileNameJoin[{stage, "manifest"}], manifest];
  write[FileNameJoin[{stage, "source"}], source];
  Scan[writeFile[stage, #] &, Flatten[Cases[settings, ("Files" -> files_) :> Normal[files]]]];
  done = RunProcess[Join[
    {"sh", FileNameJoin[{$DiecastToolkit, "host", "bindings", "cache", "cache.sh"}],
      "wolfram", stage,
      "DC_WOLFRAM_INCLUDE=" <>
        FileNameJoin[{$InstallationDirectory, "SystemFiles", "IncludeFiles", "C"}]},
    Map[assignment, DeleteCases[settings, "Files" -> _]]]];
  If[! AssociationQ[done], fail["sh did not start; put it on the PATH"]];
  If[done["ExitCode"] =!= 0, fail[done["StandardError"]]];
  (* The package in the cache names the cache's own copy of the toolkit. *)
  Block[{$DiecastToolkit}, Get[StringTrim[done["StandardOutput"]]]]];

DiecastBuild[manifest_String, source_String, settings___] := Module[{stage, result},
  stage = CreateDirectory[];
  result = orFailure[buildIn[stage, manifest, source, {settings}]];
  DeleteDirectory[stage, DeleteContents -> True];
  result];
DiecastBuild[___] := orFailure[fail["DiecastBuild takes text; pass a manifest and a source"]];

End[];
EndPackage[];
