using System.Text.RegularExpressions;

namespace Attune
{
    /// <summary>HATE's way to declare tags. <see cref="GameplayTag.FromName"/> registers them too.</summary>
    public static class GameplayTagRegistry
    {
        public static void Register(string dotPath) => GameplayTag.FromName(dotPath);

        public static ulong Hash(string dotPath) => GameplayTag.HashPath(dotPath);

        public static string GetName(ulong id) => new GameplayTag(id).Name;

        public static bool IsRegistered(ulong id) => GetName(id) != null;

        public static bool IsAncestor(ulong ancestorId, ulong candidateId) =>
            new GameplayTag(ancestorId).IsParentOf(candidateId);

        /// <summary>
        /// Whether every segment is made of letters, digits and underscores. Attune does not require it.
        /// </summary>
        public static bool ValidateTag(string dotPath) =>
            dotPath != null && Regex.IsMatch(dotPath, @"\A[\p{L}\p{Nd}_]+(\.[\p{L}\p{Nd}_]+)*\z");
    }
}
