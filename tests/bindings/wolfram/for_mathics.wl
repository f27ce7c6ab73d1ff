(* What the packages use and Mathics3 lacks. A library function runs in the stand-in host, at $Host.
   tests/bindings/python/test_wolfram.py defines RunProcess. *)

{System`NumericArray, System`NumericArrayQ, System`LibraryDataType, System`LibraryFunctionLoad,
  System`LibraryFunction, System`LibraryFunctionError, System`StringStartsQ, Global`$Host};
Begin["StandIn`"];

NumericArrayQ[x_] := MatchQ[x, NumericArray[_List, _String]];
StringStartsQ[text_, start_] := StringMatchQ[text, start ~~ ___];
Unprotect[Normal];
Normal[Association[rules___]] := {rules};

joined[items_, separator_] := StringRiffle[Map[ToString, items], separator];
written[text_String] := text;
written[NumericArray[items_, type_]] := joined[{type, joined[Dimensions[items], "x"],
  joined[Flatten[If[StringStartsQ[type, "Complex"], Map[{Re[#], Im[#]} &, Flatten[items]], items]],
    ","]}, ":"];
read[line_] := Replace[StringSplit[line, ":"], {type_, shape_, items_} :> NumericArray[
  Fold[Partition, ToExpression[StringSplit[items, ","]],
    Reverse[Rest[ToExpression[StringSplit[shape, "x"]]]]], type]];

fits["UTF8String", _String] := True;
fits[{LibraryDataType[NumericArray], "Constant"}, array_] := NumericArrayQ[array];
fits[_, _] := False;

LibraryFunctionLoad[path_, name_, takes_, gives_] :=
  If[FileExistsQ[path], LibraryFunction[path, StringSplit[name, "_"], takes, gives], $Failed];

(* The host is a process for each call, so that call's other results are kept here. *)
LibraryFunction[path_, {"dc", "wl", family_, "call"}, takes_, "UTF8String"][given___] /;
    Length[takes] == Length[{given}] && And @@ MapThread[fits, {takes, {given}}] := (
  lines = StringSplit[RunProcess[Join[{$Host, path, family, "call"}, Map[written, {given}],
    {"collect"}]]["StandardOutput"], "\n"];
  If[StringStartsQ[First[lines], "error"],
    LibraryFunctionError["LIBRARY_FUNCTION_ERROR", 6], First[lines]]);
LibraryFunction[_, {__, "take"}, {Integer}, LibraryDataType[NumericArray]][place_Integer] :=
  read[lines[[1 + Count[Take[Characters[First[lines]], place + 1], "a"]]]];
LibraryFunction[_, {__, "error"}, {}, "UTF8String"][] := StringDrop[First[lines], 9];

End[];
